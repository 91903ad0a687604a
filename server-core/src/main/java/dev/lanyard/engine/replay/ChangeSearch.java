package dev.lanyard.engine.replay;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Past.ValueChange;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Player;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.definition.HandlerKind;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.engine.world.WorldValues;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Replays a history up to where it ends now, and finds each change of the values at a path with the method that made it. */
public final class ChangeSearch {
    private static final int EVENTS_AT_A_TIME = 2000;

    private final PastIndex index;
    private final Function<String, GameDefinition> builds;
    private final String path;
    private final @Nullable ValueCondition condition;
    private final long end;
    private final List<ValueChange> found = new ArrayList<>();

    /** Null before the first checkpoint. */
    private @Nullable Map<String, String> known;

    private @Nullable Run run;
    private boolean existed;

    /** Throws {@link ProblemException} if the path or the condition is none. */
    public ChangeSearch(PastIndex index, Function<String, GameDefinition> builds, String path, String condition) {
        this.index = index;
        this.builds = builds;
        this.path = path.replaceAll("^/|/$", "");
        this.condition = ValueCondition.parse(condition);
        end = index.last().position();
        if (!WorldValues.isPath(this.path)) {
            throw new ProblemException(
                    path + " is not a path.",
                    "Start it with Players, Rooms, Game or Timers, as in Players/*/Purse/gold.");
        }
    }

    /** Replays a little more, and returns what that changed; null at the end. */
    public @Nullable List<ValueChange> next() {
        found.clear();
        Run current = run;
        if (current != null && current.done < current.chapter.runnable()) {
            current.advance();
            return List.copyOf(found);
        }
        long start = current == null ? -1 : current.chapter.start().position();
        int next = start < index.first().position() ? 0 : index.chapterAt(start) + 1;
        if (next == index.chapters() || index.startOf(next).position() > end) {
            return null;
        }
        run = new Run(index.chapter(next));
        return List.copyOf(found);
    }

    /** Whether anything has been at the path so far. */
    public boolean hasFoundThePath() {
        return existed;
    }

    private final class Run extends SilentHost {
        final Chapter chapter;
        final Playback playback;
        final WorldValues values;
        final MessageDescriber describer;
        final Deque<Handler> methods = new ArrayDeque<>();
        int done;
        boolean quiet;
        String player = "";

        /** How many players and rooms there were at the last look; -1 if the running event has had none. */
        int sizeSeen;

        Run(Chapter chapter) {
            this.chapter = chapter;
            GameDefinition definition = builds.apply(chapter.first().build());
            values = new WorldValues(definition, path);
            describer = chapter.describer(definition);
            playback = new Playback(definition, this, index.format());
            playback.apply(chapter.checkpoint());
            var unused = values.haveChanged(playback.world());
            compare();
        }

        void advance() {
            for (int last = Math.min(chapter.runnable(), done + EVENTS_AT_A_TIME); done < last; ) {
                RecordedEvent event = chapter.event(++done);
                player = "";
                sizeSeen = -1;
                quiet = event.needsNoMessages(index.format());
                playback.run(event);
                // Kicked players and empty rooms go after the last method.
                if (event.cause() instanceof Entry.Other || sizeSeen != size()) {
                    look();
                }
            }
        }

        @Override
        public boolean wantsMessages() {
            return !quiet;
        }

        private int size() {
            return playback.world().playerCount() + playback.world().roomCount();
        }

        @Override
        public void entering(Handler handler, @Nullable Player about) {
            if (handler.kind() != HandlerKind.VIEW) {
                if (!methods.isEmpty() || chapter.event(done).cause() instanceof Entry.Other) {
                    look();
                }
                player = player.isEmpty() && about != null && methods.isEmpty() ? about.name() : player;
                methods.push(handler);
            }
        }

        @Override
        public void leaving(Handler handler, Outcome outcome, @Nullable Throwable failure) {
            if (handler.kind() != HandlerKind.VIEW) {
                look();
                methods.pop();
            }
        }

        private void look() {
            sizeSeen = size();
            if (values.haveChanged(playback.world())) {
                compare();
            }
        }

        private void compare() {
            Map<String, String> before = known;
            Map<String, String> after = values.write(playback.world());
            known = after;
            existed |= !after.isEmpty();
            if (before == null) {
                // What holds from the start is no change, but it is the first time that a condition is met.
                if (condition != null) {
                    after.forEach((at, value) -> report(at, null, value, "the start of the history"));
                }
                return;
            }
            String cause = cause();
            after.forEach((at, value) -> report(at, before.get(at), value, cause));
            before.forEach((at, value) -> {
                if (!after.containsKey(at)) {
                    report(at, value, null, cause);
                }
            });
        }

        private void report(String at, @Nullable String before, @Nullable String after, String cause) {
            if (!Objects.equals(before, after) && (condition == null || condition.isMetBy(after))) {
                String method = methods.isEmpty() ? "" : methods.element().toString();
                found.add(new ValueChange(chapter.moment(done), at, before, after, who(), method, cause));
            }
        }

        private String who() {
            Entry.Cause cause = done == 0 ? null : chapter.event(done).cause();
            Event event = cause instanceof Entry.Other other ? other.event() : null;
            if (cause instanceof Entry.Request request) {
                return describer.nameOf(request.player());
            } else if (event instanceof Event.Join join) {
                return join.who().name();
            } else if (event instanceof Event.Presence presence) {
                return describer.nameOf(presence.player());
            }
            return event instanceof Event.Leave leave ? describer.nameOf(leave.player()) : player;
        }

        private String cause() {
            if (done == 0) {
                return switch (chapter.first().start()) {
                    case CODE -> "a reload";
                    case REWIND -> "a rewind";
                    case CHECKPOINT, RECOVERY -> "a checkpoint that differs from the replay";
                };
            }
            Entry.Cause cause = chapter.event(done).cause();
            if (cause instanceof Entry.Request request) {
                Exchange told = describer.tell(request, null, 0);
                return told.type() + " " + told.json();
            } else if (cause instanceof Entry.Other other) {
                return describe(other.event());
            }
            Class<?> timer = methods.isEmpty() ? null : methods.getLast().messageType();
            return timer != null
                    ? "the timer " + timer.getSimpleName()
                    : methods.isEmpty() ? "a tick or a timer" : "a tick";
        }
    }

    private static String describe(Event event) {
        if (event instanceof Event.Join) {
            return "a join";
        } else if (event instanceof Event.Leave) {
            return "a leave";
        } else if (event instanceof Event.Presence presence) {
            return presence.connected() ? "a return" : "a drop";
        } else if (event instanceof Event.TaskResult task) {
            return "the task result " + task.type().replaceFirst(".*[.$]", "") + " " + task.result();
        } else if (event instanceof Event.ValueSet edit) {
            return "the host setting " + edit.path();
        } else if (event instanceof Event.AdminCommand command) {
            return ("the command " + command.name() + " " + String.join(" ", command.arguments())).strip();
        }
        return event instanceof Event.NewTables ? "new data tables" : event.toString();
    }
}
