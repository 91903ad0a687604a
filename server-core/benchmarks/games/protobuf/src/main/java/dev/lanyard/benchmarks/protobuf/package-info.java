/** The game that the protobuf benchmarks play. */
@NullMarked
package dev.lanyard.benchmarks.protobuf;

import org.jspecify.annotations.NullMarked;
