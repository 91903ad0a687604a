/** Takes a session from its login to its player, and keeps sessions in step with the gateways. */
@NullMarked
package dev.lanyard.game.login;

import org.jspecify.annotations.NullMarked;
