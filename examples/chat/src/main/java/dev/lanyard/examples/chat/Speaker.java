package dev.lanyard.examples.chat;

import dev.lanyard.api.Saved;

/** What a character keeps between visits. */
@Saved(characters = 5)
public final class Speaker {
    long lines;
}
