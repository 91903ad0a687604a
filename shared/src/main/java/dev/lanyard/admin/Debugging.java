package dev.lanyard.admin;

import org.jspecify.annotations.Nullable;

/**
 * Whether the game is being held, and how its last reload went.
 *
 * @param paused by {@link Command.Pause}
 * @param inDebugger whether a debugger has suspended it
 * @param debugPort where a debugger can attach on loopback; 0 if that is off
 * @param reloading whether new code is being compiled now
 * @param reloadProblem why the old code still runs, until a reload succeeds
 * @param reloadHeld whether {@link Command.Anyway} would overrule that
 * @param heldBefore the method that a recovered game is paused just before, until a fix is saved or
 *     {@link Command.Resume} tries it again
 */
public record Debugging(
        boolean paused,
        boolean inDebugger,
        int debugPort,
        boolean reloading,
        int reloads,
        @Nullable Problem reloadProblem,
        boolean reloadHeld,
        @Nullable String heldBefore) {
    public static final Debugging NONE = new Debugging(false, false, 0, false, 0, null);

    /** With neither a reload nor the game held. */
    public Debugging(
            boolean paused,
            boolean inDebugger,
            int debugPort,
            boolean reloading,
            int reloads,
            @Nullable Problem reloadProblem) {
        this(paused, inDebugger, debugPort, reloading, reloads, reloadProblem, false, null);
    }

    /** These facts, with the one that a suspended game cannot tell itself. */
    public Debugging withInDebugger(boolean value) {
        return new Debugging(paused, value, debugPort, reloading, reloads, reloadProblem, reloadHeld, heldBefore);
    }
}
