/**
 * Makes the class archive that lets Lanyard's processes start quickly and share memory.
 */
@NullMarked
package dev.lanyard.tools.startup;

import org.jspecify.annotations.NullMarked;
