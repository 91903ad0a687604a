package dev.lanyard.tools.replay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import java.lang.reflect.InvocationTargetException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** What a replay process and its parent say to one another. A call is one of {@link Past}'s methods, by name. */
final class PastMessages {
    static final ObjectMapper JSON = new ObjectMapper();
    static final String CHANGES = "changes";

    /** Ends the call of {@link #CHANGES} that has the same id. */
    static final String CANCEL = "cancel";

    private PastMessages() {}

    record Call(long id, String method, List<JsonNode> arguments) {}

    /** {@code more} says that it is a batch of changes, and not the call's last answer. */
    record Result(
            long id, @Nullable JsonNode value, @Nullable Problem problem, boolean more) {
        static Result failed(long id, Throwable failure) {
            Throwable cause = failure instanceof InvocationTargetException || failure instanceof CompletionException
                    ? Objects.requireNonNullElse(failure.getCause(), failure)
                    : failure;
            Problem problem = cause instanceof ProblemException known
                    ? known.problem()
                    : new Problem("The replay failed (" + cause + ").", "Try another moment.");
            return new Result(id, null, problem, false);
        }
    }
}
