/** How Lanyard's processes talk to each other. */
@NullMarked
package dev.lanyard.link;

import org.jspecify.annotations.NullMarked;
