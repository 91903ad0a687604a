package dev.lanyard.game.recovery;

import dev.lanyard.engine.journal.Journal;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.journal.ProcessState;
import java.util.Map;

/**
 * A world that has been brought back, with its journal open for writing. It has no host yet.
 *
 * @param results those of unfinished tasks that did end, by their numbers
 * @param cutShort whether the journal ends inside an event
 */
public record Recovered(
        World world,
        Code code,
        ProcessState processState,
        Journal journal,
        Backlog backlog,
        Change.Crash crash,
        Map<Long, Event.TaskResult> results,
        boolean cutShort,
        long replayNanos) {}
