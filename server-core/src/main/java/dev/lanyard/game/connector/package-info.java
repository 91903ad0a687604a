/** Makes the game's links to gateways, on loopback or over Redis, and decodes what they bring. */
@NullMarked
package dev.lanyard.game.connector;

import org.jspecify.annotations.NullMarked;
