/** Watches the panel from inside its process. */
@NullMarked
package dev.lanyard.benchmarks.probe;

import org.jspecify.annotations.NullMarked;
