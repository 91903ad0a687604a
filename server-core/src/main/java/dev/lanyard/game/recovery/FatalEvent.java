package dev.lanyard.game.recovery;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.journal.EntryReader;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.world.Event;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.link.control.ToChild;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What was running when the last process ended.
 *
 * @param method empty if none of the game's was
 * @param request the number of the gateway's request that it ran for; -1 if it ran for another event
 * @param recurs whether the event comes again by itself, which the host's own commands and test players' requests do not
 * @param results what tasks had ended in, in events that nobody saw, by their numbers
 */
record FatalEvent(
        String method,
        long gateway,
        long request,
        boolean recurs,
        boolean aborted,
        boolean pardoned,
        Map<Long, Event.TaskResult> results) {
    static final FatalEvent NONE = new FatalEvent("", 0, -1, false, false, false, Map.of());

    /** An event that is not a request is known again by its method, if that fails within so much game time. */
    private static final long SAME_EVENT_MILLIS = 1000;

    private static final long QUICK_SUCCESSION_MILLIS = 30_000;

    /** {@code processState} is as of the last event that was seen. No checksum covers the rest, so it only has to make sense. */
    static FatalEvent of(JournalReader.@Nullable Fatal fatal, ProcessState processState, GameDefinition definition) {
        try {
            return fatal == null ? NONE : read(fatal, processState.copy(), definition);
        } catch (ProblemException | IllegalArgumentException | IndexOutOfBoundsException torn) {
            return NONE;
        }
    }

    private static FatalEvent read(JournalReader.Fatal fatal, ProcessState processState, GameDefinition definition) {
        Map<Long, Event.TaskResult> results = new HashMap<>();
        boolean taken = false;
        long request = -1;
        boolean recurs = true;
        EntryReader reader = new EntryReader(fatal.entries());
        for (Entry entry; (entry = reader.next()) != null; ) {
            if (reader.offset() > fatal.from()) {
                processState.follow(entry);
                Event event = entry instanceof Entry.Other other ? other.event() : null;
                if (event instanceof Event.TaskResult result) {
                    results.put(result.number(), result);
                }
                if (entry instanceof Entry.Cause) {
                    boolean isRequest = entry instanceof Entry.Request;
                    request = isRequest && taken ? processState.nextRequest(processState.source()) - 1 : -1;
                    recurs = isRequest ? taken : !(event instanceof Event.AdminCommand);
                }
                taken = entry instanceof Entry.Taken || (taken && entry instanceof Entry.Time);
            }
        }
        String method = definition.handlers().get(fatal.handler()).toString();
        return new FatalEvent(
                method, processState.source(), request, recurs, fatal.aborted(), fatal.pardoned(), results);
    }

    /** An event is tried once more. It is fatal if it was aborted, or has now ended the game twice. */
    Change.Crash after(Change.@Nullable Crash last, long now, ToChild.Ending ending) {
        boolean unexplained =
                ending == ToChild.Ending.OUT_OF_MEMORY || (ending == ToChild.Ending.OWN_EXIT && method.isEmpty());
        int streak = !unexplained
                ? 0
                : last != null && now - last.now() < QUICK_SUCCESSION_MILLIS ? last.unexplained() + 1 : 1;
        if (!recurs || pardoned) {
            // A verdict that still stands is not undone by a crash that has nothing to do with it.
            return last != null && last.fatal()
                    ? new Change.Crash(last.method(), last.gateway(), last.request(), now, true, streak)
                    : new Change.Crash("", 0, -1, now, false, streak);
        }
        boolean again = last != null
                && last.request() == request
                && (request >= 0
                        ? last.gateway() == gateway
                        : last.method().equals(method) && now - last.now() < SAME_EVENT_MILLIS);
        return new Change.Crash(method, gateway, request, now, aborted || again, streak);
    }
}
