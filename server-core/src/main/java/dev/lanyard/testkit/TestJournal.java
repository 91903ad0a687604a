package dev.lanyard.testkit;

import dev.lanyard.api.GameState;
import dev.lanyard.api.PlayerState;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.definition.Instances;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.engine.world.World;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A test game's last checkpoint and its events since, from which a crash recovers. */
final class TestJournal {
    private static final int MAX_SHOWN = 200;
    private static final String ADVICE =
            " Game code has to do the same each time: use game.random(), game.now() and game.date(), and no static"
                    + " that changes. If the test itself changed state, call game.restoreFromSnapshot() after that.";

    /** Only a hash of the contents is kept, since every test pays for this whether it crashes or not. */
    private record Output(String what, @Nullable Handler by, int hash) {
        boolean sameAs(Output other) {
            return hash == other.hash && what.equals(other.what);
        }

        @Override
        public String toString() {
            return what + (by == null ? "" : " from " + by);
        }
    }

    private record Step(long now, long date, Consumer<World> event, List<Output> outputs) {}

    private final List<Step> steps = new ArrayList<>();
    private Function<GameDefinition, World> checkpoint = definition -> {
        throw new AssertionError("The game has not started.");
    };

    /** Those of the running event. */
    private List<Output> outputs = new ArrayList<>();

    private @Nullable Handler lastEntered;
    private boolean replaying;

    /** Whether the output has been put out before. */
    boolean isReplaying() {
        return replaying;
    }

    /** Forgets the events so far. The function makes the world as it is now, silently if it is called from here. */
    void startFrom(Function<GameDefinition, World> next) {
        checkpoint = next;
        steps.clear();
        outputs = new ArrayList<>();
    }

    /** An event is about to run. {@code again} runs it in another world, and shares no object with this one. */
    void beginning(World world, Consumer<World> again) {
        lastEntered = null;
        if (!replaying) {
            outputs = new ArrayList<>(0);
            steps.add(new Step(world.now(), world.date(), again, outputs));
        }
    }

    void entering(Handler handler) {
        lastEntered = handler;
    }

    void output(String what, Object... contents) {
        outputs.add(new Output(what, lastEntered, Arrays.deepHashCode(contents)));
    }

    /** Makes the crashed world again, with these controllers, and fails the test unless it is the same. */
    World recover(World crashed, GameDefinition definition) {
        replaying = true;
        try {
            outputs = new ArrayList<>();
            World world = checkpoint.apply(definition);
            for (Step step : steps) {
                outputs = new ArrayList<>();
                world.advanceTo(step.now(), step.date());
                step.event().accept(world);
                compareOutputs(step);
            }
            world.advanceTo(crashed.now(), crashed.date());
            compareState(crashed, world);
            return world;
        } finally {
            replaying = false;
        }
    }

    private void compareOutputs(Step step) {
        for (int i = 0; i < Math.max(step.outputs().size(), outputs.size()); i++) {
            Output first = i < step.outputs().size() ? step.outputs().get(i) : null;
            Output again = i < outputs.size() ? outputs.get(i) : null;
            if (first == null || again == null || !first.sameAs(again)) {
                String how = first != null && again != null && first.what().equals(again.what())
                        ? first + " has other contents"
                        : "there was " + Objects.toString(first, "nothing") + ", and the replay has "
                                + Objects.toString(again, "nothing");
                throw differs("at " + step.now() + " ms, " + how);
            }
        }
    }

    private static void compareState(World crashed, World recovered) {
        Map<String, List<String>> before = stateOf(crashed);
        Map<String, List<String>> after = stateOf(recovered);
        Set<String> paths = new LinkedHashSet<>(before.keySet());
        paths.addAll(after.keySet());
        for (String path : paths) {
            if (!Objects.equals(before.get(path), after.get(path))) {
                throw differs(path + " was " + describe(before.get(path)) + ", and after the replay is "
                        + describe(after.get(path)));
            }
        }
    }

    private static String describe(@Nullable List<String> values) {
        String text = values == null ? "unset" : String.join(" and ", values);
        return text.length() > MAX_SHOWN ? text.substring(0, MAX_SHOWN) + "..." : text;
    }

    /** It leaves out state that is as new, which a test makes just by looking at it. */
    private static Map<String, List<String>> stateOf(World world) {
        StateCodec codec = world.definition().states();
        Map<String, List<String>> state = new LinkedHashMap<>();
        for (Written.Root root : StateRoots.of(world)) {
            Class<?> type = root.value().getClass();
            Json json = codec.write(root.value()).value();
            boolean onFirstUse =
                    type.isAnnotationPresent(GameState.class) || type.isAnnotationPresent(PlayerState.class);
            if (!onFirstUse || !json.equals(codec.write(Instances.create(type)).value())) {
                state.computeIfAbsent(root.path(), first -> new ArrayList<>()).add(json.text());
            }
        }
        return state;
    }

    private static AssertionError differs(String how) {
        return new AssertionError("The game cannot be recovered from a crash: " + how + "." + ADVICE);
    }
}
