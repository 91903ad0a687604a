/** Keeps journals in the data folder, and makes recordings of them. */
@NullMarked
package dev.lanyard.storage.journal;

import org.jspecify.annotations.NullMarked;
