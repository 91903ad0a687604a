/**
 * The Settings page: every key of lanyard.toml with its meaning, checked as it is typed.
 */
@NullMarked
package dev.lanyard.panel.settings;

import org.jspecify.annotations.NullMarked;
