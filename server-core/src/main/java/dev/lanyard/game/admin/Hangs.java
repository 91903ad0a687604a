package dev.lanyard.game.admin;

import dev.lanyard.admin.Reply;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.recovery.Resumption;
import dev.lanyard.game.reload.Reloader;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gets a game out of an event that does not end. No thread can be stopped, so the process ends, and the next one recovers
 * the world as it was before that event. That never happens by itself: it takes a fix, or an abort.
 */
public final class Hangs {
    private static final Logger LOG = LoggerFactory.getLogger(Hangs.class);

    private static final Duration UNATTENDED_WAIT = Duration.ofMinutes(5);

    private final Parent parent;
    private final Watchdog watchdog;
    private final GameJournal journal;
    private final Outbox outbox;
    private final Reloader reloader;
    private final Resumption resumption;
    private final boolean attended;

    private volatile @Nullable String ending;

    /** These belong to the watchdog's thread. */
    private boolean wasStuck;

    private boolean toldOfFix;
    private @Nullable Long heldSince;

    /** {@code attended} says whether someone has a panel or a debugger to see that the game waits for them. */
    public Hangs(
            Parent parent,
            Watchdog watchdog,
            GameJournal journal,
            Outbox outbox,
            Reloader reloader,
            Resumption resumption,
            boolean attended) {
        this.parent = parent;
        this.watchdog = watchdog;
        this.journal = journal;
        this.outbox = outbox;
        this.reloader = reloader;
        this.resumption = resumption;
        this.attended = attended;
    }

    public boolean isStuck() {
        return watchdog.stuckIn() != null;
    }

    /** What to do about a game that is stuck; empty if it is not. */
    Optional<String> advice() {
        return Optional.ofNullable(watchdog.stuckIn())
                .map(method -> "The game is stuck in " + method + ". "
                        + (journal.isRecoverable()
                                ? "Save a fix to go on from just before it, or give it up with: lanyard ctl abort"
                                : "It cannot be recovered. To start it from its saves: lanyard ctl abort"));
    }

    /** The process ends at the next {@link #check}, by when this reply is on its way. */
    Reply abort() {
        String method = watchdog.stuckIn();
        if (method == null) {
            String held = resumption.heldBefore();
            return Reply.refused(
                    held == null
                            ? "The game is not stuck."
                            : "The game is paused just before " + held
                                    + ", which it cannot go on without. Save a fix, or restart it.");
        }
        journal.with(current -> current.marks().abortRunning());
        ending = method + " is aborted.";
        return Reply.done(ending
                + (journal.isRecoverable()
                        ? " The game goes back to just before it. A request is skipped; any other event waits for a fix."
                        : " The game cannot be recovered, so it starts from its saves."));
    }

    /** On the watchdog's thread. */
    public void check() {
        String method = watchdog.stuckIn();
        if (wasStuck != (method != null)) {
            wasStuck = method != null;
            toldOfFix = false;
            outbox.setStuck(wasStuck);
            advice().ifPresent(LOG::warn);
        }
        if (method != null && ending == null && reloader.hasChange()) {
            goBackForFix(method);
        }
        giveUpWaiting();
        String why = ending;
        if (why != null) {
            parent.send(new FromChild.Again(why));
            parent.exit(0);
        }
    }

    private void goBackForFix(String method) {
        if (journal.isRecoverable()) {
            journal.with(current -> current.marks().pardonRunning());
            ending = "The game goes back to just before " + method + ", to run it on the fix.";
        } else if (!toldOfFix) {
            toldOfFix = true;
            LOG.warn(
                    "The fix waits for {} to end, since the game cannot be recovered. An abort starts it from its saves",
                    method);
        }
    }

    private void giveUpWaiting() {
        String method = resumption.heldBefore();
        long now = ProcessClock.SYSTEM.nanos();
        heldSince = method == null || attended ? null : heldSince != null ? heldSince : Long.valueOf(now);
        if (heldSince != null && now - heldSince > UNATTENDED_WAIT.toNanos()) {
            journal.with(current -> current.setState(Ring.State.GIVEN_UP));
            ending = "No fix for " + method + " has come in " + UNATTENDED_WAIT.toMinutes()
                    + " minutes, so the game starts from its saves.";
        }
    }
}
