/**
 * Uses a package as its user would, away from the checkout and from any JDK.
 */
@NullMarked
package dev.lanyard.installers.smoke;

import org.jspecify.annotations.NullMarked;
