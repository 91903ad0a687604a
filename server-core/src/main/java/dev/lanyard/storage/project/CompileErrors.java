package dev.lanyard.storage.project;

import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.SourceNote;
import java.util.List;

/** Makes one problem of a compiler's errors. */
final class CompileErrors {

    private CompileErrors() {}

    static void throwIfAny(List<SourceNote> errors) {
        if (!errors.isEmpty()) {
            throw new ProblemException(
                    Problem.among("The game does not compile", "Fix the game and try again.", errors));
        }
    }
}
