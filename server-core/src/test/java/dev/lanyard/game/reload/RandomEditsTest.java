package dev.lanyard.game.reload;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.game.reload.RandomClasses.Member;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Changes a saved class at random and undoes the change: every value is intact, or was dropped by name. For a longer
 * run, or other edits, give {@code -Dedits.rounds} and {@code -Dedits.seed}.
 */
class RandomEditsTest {
    private static final Pattern ADVICE = Pattern.compile("@Dropped\\(\\{?\"([^)]*)\"\\}?\\) on (\\w+)");
    private static final List<String> PLAYERS = List.of("online", "absent", "visitor");

    private enum Edit {
        ADD,
        REMOVE,
        RENAME,
        RETYPE,
        NEST
    }

    private final Set<String> outcomes = new TreeSet<>();

    @Test
    @Timeout(value = 1, unit = TimeUnit.HOURS)
    void everyValueOutlivesAnEditAndItsUndoUnlessItIsDroppedByName(@TempDir Path folder) throws Exception {
        int first = Integer.getInteger("edits.seed", 0);
        for (int seed = first; seed < first + Integer.getInteger("edits.rounds", 60); seed++) {
            try (EditedGame game = new EditedGame(folder.resolve("round-" + seed))) {
                round(game, seed);
            } catch (Exception | AssertionError e) {
                throw new AssertionError("With the seed " + seed + ": " + e.getMessage(), e);
            }
        }
        assertThat(outcomes)
                .as("what the rounds reached")
                .contains("ADD taken", "REMOVE refused", "REMOVE taken", "RENAME refused", "RENAME taken")
                .contains("RETYPE refused", "RETYPE taken", "NEST refused", "NEST taken");
    }

    private void round(EditedGame game, int seed) throws Exception {
        Random random = new Random(new SplittableRandom(seed).nextLong());
        RandomClasses original = new RandomClasses(random);
        original.inWorld = seed % 2 == 1;
        RandomClasses edited = original.copy();
        Edit edit = Edit.values()[seed % Edit.values().length];
        Set<Integer> givenUp = new HashSet<>();
        int retyped = change(edited, edit, random, givenUp);
        Set<Integer> incomparable = new HashSet<>(givenUp);
        incomparable.add(retyped);
        incomparable.add(edited.copy().add("Hero", "int").number() - (edit == Edit.ADD ? 1 : 0));

        game.start(original.source());
        Map<String, Object> before = new HashMap<>();
        List<String> inWorld =
                original.inWorld ? List.of("Game/Realm", "Rooms/Camp-1/Camp", "Timers/Arrival") : List.of();
        if (original.inWorld) {
            game.command("found");
        }
        for (String owner : both(PLAYERS, inWorld)) {
            before.put(owner, RandomClasses.fill(heroOf(owner, game), random));
        }
        game.logOut("absent");
        game.logOut("visitor");

        boolean taken = apply(game, edited, original, random) == null;
        outcomes.add(edit + (taken ? " taken" : " refused"));
        for (String owner : both(List.of("online", "visitor"), inWorld)) {
            Object save = heroOf(owner, game);
            assertThat((taken ? edited : original).describe(save, incomparable))
                    .as("%s after %s", owner, edited.source())
                    .isEqualTo(original.describe(before.get(owner), incomparable));
            // So that the row is overwritten.
            EditedGame.set(save, "visits", ~(int) EditedGame.get(save, "visits"));
        }
        game.logOut("visitor");

        RandomClasses undone = original.copy();
        for (String refusal; (refusal = apply(game, undone, taken ? edited : original, random)) != null; ) {
            followAdvice(refusal, undone, givenUp);
        }
        for (String owner : both(PLAYERS, inWorld)) {
            assertThat(original.describe(heroOf(owner, game), givenUp))
                    .as("%s after undoing %s", owner, edited.source())
                    .isEqualTo(original.describe(before.get(owner), givenUp));
        }
    }

    private static List<String> both(List<String> players, List<String> inWorld) {
        return Stream.concat(players.stream(), inWorld.stream()).toList();
    }

    /** That of a player, or of the part of the saved world with this path. */
    private static Object heroOf(String owner, EditedGame game) {
        return PLAYERS.contains(owner)
                ? game.save(owner)
                : StateRoots.of(game.world()).stream()
                        .filter(root -> root.path().equals(owner))
                        .map(root -> EditedGame.get(root.value(), "hero"))
                        .findFirst()
                        .orElseThrow();
    }

    /** Edits one member, with the annotation or without. It returns the member's number if its type may have changed. */
    private static int change(RandomClasses classes, Edit edit, Random random, Set<Integer> givenUp) {
        boolean ofFields = edit == Edit.RETYPE || edit == Edit.NEST;
        String owner = RandomClasses.pick(List.of("Hero", "Bag", "Item", "Kind").subList(0, ofFields ? 3 : 4), random);
        List<Member> members = classes.members.get(owner);
        int index = random.nextInt(members.size());
        Member old = members.get(index);
        boolean annotated = random.nextBoolean();
        switch (edit) {
            case ADD -> classes.add(owner, old.type() == null ? null : RandomClasses.anyType(random));
            case REMOVE -> members.remove(index);
            case RENAME ->
                members.set(index, new Member(old.number(), "renamed", old.type(), annotated ? old.name() : null));
            case RETYPE ->
                members.set(index, new Member(old.number(), old.name(), RandomClasses.anyType(random), null));
            case NEST -> {
                classes.members.put("Box", List.of(old));
                members.set(index, new Member(old.number(), old.name(), "Box", null));
            }
        }
        if (annotated && edit != Edit.ADD && edit != Edit.RENAME) {
            classes.drop(owner, old.name());
            givenUp.add(old.number());
            // A constant is given up wherever it stands.
            classes.members.values().stream()
                    .flatMap(List::stream)
                    .filter(member ->
                            old.type() == null && String.valueOf(member.type()).contains("Kind"))
                    .forEach(member -> givenUp.add(member.number()));
        }
        return edit == Edit.ADD || edit == Edit.RENAME ? 0 : old.number();
    }

    /** Reloads, or stops and starts. After a refusal, which it returns, the earlier classes run. */
    private static String apply(EditedGame game, RandomClasses next, RandomClasses running, Random random)
            throws IOException {
        boolean live = random.nextBoolean();
        try {
            if (live) {
                game.reload(next.source(), random.nextBoolean());
            } else {
                game.start(next.source());
            }
            return null;
        } catch (ProblemException refusal) {
            assertThat(refusal).hasMessageContaining("would lose saved data");
            if (!live) {
                game.start(running.source());
            }
            return refusal.getMessage();
        }
    }

    /** An undo may have to give up what the edit brought, but nothing else. */
    private static void followAdvice(String refusal, RandomClasses classes, Set<Integer> givenUp) {
        String source = classes.source();
        for (Matcher advice = ADVICE.matcher(refusal); advice.find(); ) {
            for (String name : advice.group(1).split("\", \"", -1)) {
                assertThat(classes.members.get(advice.group(2)))
                        .as(refusal)
                        .noneMatch(member -> member.name().equals(name) && !givenUp.contains(member.number()));
                classes.drop(advice.group(2), name);
            }
        }
        assertThat(classes.source()).as(refusal).isNotEqualTo(source);
    }
}
