/**
 * The keys of {@code lanyard.toml}, with their meanings, defaults and checks, and the file itself.
 */
@NullMarked
package dev.lanyard.settings;

import org.jspecify.annotations.NullMarked;
