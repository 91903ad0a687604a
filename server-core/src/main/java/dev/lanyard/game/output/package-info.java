/** Takes the main loop's output to the gateways, in whole batches. */
@NullMarked
package dev.lanyard.game.output;

import org.jspecify.annotations.NullMarked;
