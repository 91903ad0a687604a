/**
 * Writes a game's messages as code for its clients: C# for Unity, and TypeScript types with ids for the web.
 */
@NullMarked
package dev.lanyard.tools.gen;

import org.jspecify.annotations.NullMarked;
