/**
 * A chat room over protobuf. Each player has up to five characters, and each character a saved count of lines said.
 */
@NullMarked
package dev.lanyard.examples.chat;

import org.jspecify.annotations.NullMarked;
