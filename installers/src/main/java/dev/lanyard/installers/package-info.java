/**
 * The command that builds and tests Lanyard's packages.
 */
@NullMarked
package dev.lanyard.installers;

import org.jspecify.annotations.NullMarked;
