/** The Saves page: finding, reading and editing saves, and the backups. */
@NullMarked
package dev.lanyard.panel.saves;

import org.jspecify.annotations.NullMarked;
