/** How a game's classes map to JSON, for messages, views, state and tables alike. */
@NullMarked
package dev.lanyard.engine.json;

import org.jspecify.annotations.NullMarked;
