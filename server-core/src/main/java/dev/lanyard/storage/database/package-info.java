/**
 * What outlives the game process, in SQLite: accounts with their tokens, bans, and saved characters. One thread uses
 * it.
 */
@NullMarked
package dev.lanyard.storage.database;

import org.jspecify.annotations.NullMarked;
