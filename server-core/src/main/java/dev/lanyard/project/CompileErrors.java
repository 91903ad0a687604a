package dev.lanyard.project;

import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.SourceNote;
import java.util.List;

/** Makes one problem of a compiler's errors. */
final class CompileErrors {
    private static final int MAX_ERRORS = 50;

    private CompileErrors() {}

    static void throwIfAny(List<SourceNote> errors) {
        if (errors.isEmpty()) {
            return;
        }
        String first = errors.get(0).toString().replaceFirst("\\.$", "");
        throw new ProblemException(new Problem(
                "The game does not compile: " + first
                        + (errors.size() == 1 ? "." : " (and " + (errors.size() - 1) + " more)."),
                "Fix the game and try again.",
                errors.stream().limit(MAX_ERRORS).toList()));
    }
}
