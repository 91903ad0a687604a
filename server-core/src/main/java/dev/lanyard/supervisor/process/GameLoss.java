package dev.lanyard.supervisor.process;

import java.util.Optional;

/** Keeps track of what would be lost if one game process ended now. */
final class GameLoss {
    /** Whether the game has been ready, and has not since said that it has saved. */
    private boolean unsaved;

    private boolean savingFailed;
    private String cause = "The game process ended before it had saved.";

    void ready() {
        unsaved = true;
    }

    void saved() {
        unsaved = false;
    }

    /** The game tried to save and could not, which its journal is not trusted to make up for. */
    void savingFailed(String why) {
        savingFailed = true;
        cause = why.replaceFirst("\\.?$", ".");
    }

    /** Returns the line for the log, given the start of a sentence on how the game was ended. */
    String cutShort(String how, boolean recoverable) {
        if (recoverable && !savingFailed) {
            return how + ".";
        }
        cause = how + ", so it could not save.";
        return cause;
    }

    boolean isKeptByJournal(boolean recoverable) {
        return unsaved && recoverable && !savingFailed;
    }

    Optional<String> loss(boolean recoverable) {
        return unsaved && !isKeptByJournal(recoverable) ? Optional.of(cause) : Optional.empty();
    }
}
