package dev.lanyard.engine.state;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Where a walk through the state is, as a path such as {@code Players/ann/Bag/items/0}. Objects that refer to their
 * neighbours make it as long as the state is large, so a walk that goes deep is done again on a larger stack.
 */
final class StatePath {
    private static final int USUAL_DEPTH = 200;
    private static final int MAX_DEPTH = 300_000;

    /** Only what is used of it takes memory. */
    private static final long DEEP_STACK_BYTES = 1L << 30;

    private static final int SHOWN_STEPS = 12;
    private static final int SHOWN_CHARS = 40;

    private final int limit;
    private @Nullable String[] names = new String[16];
    private int[] indexes = new int[16];
    private int depth;
    private String root = "";

    private StatePath(int limit) {
        this.limit = limit;
    }

    private static final class TooDeep extends Error {
        private static final long serialVersionUID = 1;
    }

    /** Runs a walk, twice if need be. */
    static <T> T walk(Function<StatePath, T> walk) {
        try {
            return walk.apply(new StatePath(USUAL_DEPTH));
        } catch (TooDeep e) {
            StatePath trail = new StatePath(MAX_DEPTH);
            try {
                return CompletableFuture.supplyAsync(
                                () -> walk.apply(trail),
                                work -> new Thread(null, work, "deep-state", DEEP_STACK_BYTES).start())
                        .join();
            } catch (CompletionException failure) {
                if (failure.getCause() instanceof TooDeep) {
                    throw new TooLargeException(trail + " is nested more than " + MAX_DEPTH
                            + " objects deep, which is the limit. Refer to neighbours by an id or a position.");
                }
                throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
            }
        }
    }

    void start(String path) {
        root = path;
        depth = 0;
    }

    void enter(String name) {
        enter(name, 0);
    }

    void enter(int index) {
        enter(null, index);
    }

    private void enter(@Nullable String name, int index) {
        if (depth == limit) {
            throw new TooDeep();
        } else if (depth == names.length) {
            names = Arrays.copyOf(names, 2 * depth);
            indexes = Arrays.copyOf(indexes, 2 * depth);
        }
        names[depth] = name;
        indexes[depth++] = index;
    }

    void leave() {
        depth--;
    }

    static String clip(String text) {
        return text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text;
    }

    @Override
    public String toString() {
        StringBuilder path = new StringBuilder(root);
        for (int i = 0; i < depth; i++) {
            if (i == SHOWN_STEPS / 2 && depth > SHOWN_STEPS) {
                path.append("/...");
                i = depth - SHOWN_STEPS / 2;
            }
            String name = names[i];
            path.append(path.isEmpty() ? "" : "/").append(name == null ? indexes[i] : clip(name));
        }
        return path.toString();
    }
}
