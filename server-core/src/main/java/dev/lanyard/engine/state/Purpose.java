package dev.lanyard.engine.state;

/** What state is written for. */
public enum Purpose {
    /** Nothing may stop it, so it is not kept within the {@link HeapGuard}. */
    SAVE(TextBuffer.MAX_CHARS),

    RELOAD(TextBuffer.MAX_CHARS),

    /** Only here do hash collections come back as such, which gives a replay the best chance of the same order. */
    CHECKPOINT(TextBuffer.MAX_CHARS),

    /** To see what a small state shares, at a cost that no tick notices. */
    SURVEY(256 << 10),

    /** For people, and never read back. It travels to the panel or the terminal in one piece. */
    DISPLAY(32 << 20);

    final long maxChars;

    Purpose(long maxChars) {
        this.maxChars = maxChars;
    }
}
