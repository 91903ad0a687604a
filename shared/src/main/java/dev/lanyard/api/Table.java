package dev.lanyard.api;

import java.util.List;
import java.util.Optional;

/** The rows of a data table: see {@link Row}. */
public interface Table<R> {
    /** In the file's order. The list cannot be changed. */
    List<R> rows();

    /**
     * The row whose {@code id} component is this, if there is one.
     *
     * @throws IllegalStateException if the record has no component called {@code id}
     */
    Optional<R> find(Object id);

    /**
     * As {@link #find}.
     *
     * @throws NoSuchElementException if there is no such row
     */
    R get(Object id);
}
