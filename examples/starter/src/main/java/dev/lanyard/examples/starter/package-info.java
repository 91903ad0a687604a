/** The game's server side. Nothing here is null unless it is marked {@code @Nullable}. */
@NullMarked
package dev.lanyard.examples.starter;

import org.jspecify.annotations.NullMarked;
