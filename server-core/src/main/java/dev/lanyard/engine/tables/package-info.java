/**
 * A game's data tables: CSV and JSON files, as designers save them, read into its Row records.
 */
@NullMarked
package dev.lanyard.engine.tables;

import org.jspecify.annotations.NullMarked;
