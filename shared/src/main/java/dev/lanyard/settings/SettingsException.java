package dev.lanyard.settings;

/** A wrong key or value. The message is a plain sentence for the person who wrote it. */
public final class SettingsException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public SettingsException(String message) {
        super(message);
    }
}
