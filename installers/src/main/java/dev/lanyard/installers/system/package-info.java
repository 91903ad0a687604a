/**
 * What building and testing both need of the operating system: its layout, programs and files.
 */
@NullMarked
package dev.lanyard.installers.system;

import org.jspecify.annotations.NullMarked;
