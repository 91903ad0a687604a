package dev.lanyard.link.control;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Processes together with all that they have started. */
public final class ProcessTrees {
    private ProcessTrees() {}

    /** Those of the roots that live, in order, and then their descendants. */
    public static List<ProcessHandle> of(List<ProcessHandle> roots) {
        Set<ProcessHandle> tree = new LinkedHashSet<>(roots);
        tree.removeIf(root -> !isRunning(root));
        Set<ProcessHandle> below = new LinkedHashSet<>();
        for (ProcessHandle root : tree) {
            if (!below.contains(root)) {
                root.descendants().filter(ProcessTrees::isRunning).forEach(below::add);
            }
        }
        tree.addAll(below);
        return List.copyOf(tree);
    }

    /** The tree is listed first, because the system forgets whose child an orphan was. */
    public static void kill(List<ProcessHandle> roots) {
        of(roots).forEach(ProcessHandle::destroyForcibly);
    }

    /** An orphan that has ended and that nothing reaps, as in a container, counts as alive but has no command. */
    private static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && process.info().command().isPresent();
    }
}
