/**
 * The Controllers page: how often each of the game's handlers runs, how long it takes and how it fails.
 */
@NullMarked
package dev.lanyard.panel.controllers;

import org.jspecify.annotations.NullMarked;
