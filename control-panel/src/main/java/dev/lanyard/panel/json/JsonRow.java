package dev.lanyard.panel.json;

import java.util.List;

/**
 * One line of a tree.
 *
 * @param path the names that lead to it from the root, its own included
 * @param value the value itself, or a glimpse of what is inside
 * @param changed whether it differs from the version before; for a branch, only while it is closed
 */
public record JsonRow(List<String> path, String value, Kind kind, boolean open, boolean changed) {
    /** Decides the colour, and whether the row opens. */
    public enum Kind {
        BRANCH,
        TEXT,
        LITERAL,
        /** Stands for rows that were left out. */
        NOTE
    }

    public String name() {
        return path.get(path.size() - 1);
    }
}
