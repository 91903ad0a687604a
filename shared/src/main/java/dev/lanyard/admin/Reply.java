package dev.lanyard.admin;

/** The outcome of a {@link Command}: its result, or one sentence on why it failed. */
public record Reply(boolean ok, String text) {
    public static Reply done(String text) {
        return new Reply(true, text);
    }

    public static Reply refused(String text) {
        return new Reply(false, text);
    }
}
