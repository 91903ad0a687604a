/**
 * Game logic in another language. The game process runs its command, and stands between the gateways' link and the
 * channels BA_REQ and BA_RESP on which that game speaks.
 */
@NullMarked
package dev.lanyard.game.external;

import org.jspecify.annotations.NullMarked;
