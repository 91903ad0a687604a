/** The game that the JSON benchmarks play. Each controller serves one kind of measurement. */
@NullMarked
package dev.lanyard.benchmarks.json;

import org.jspecify.annotations.NullMarked;
