package dev.lanyard.game.reload;

import static dev.lanyard.game.reload.EditedGame.get;
import static dev.lanyard.game.reload.EditedGame.set;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Player;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** No edit destroys what is stored, whether the game is running or stopped. */
class SavedEditsTest {
    private static final String GOLD = "@Saved static final class Purse { int gold = 10; }";

    private EditedGame game;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException {
        game = new EditedGame(folder);
    }

    @AfterEach
    void close() throws IOException {
        game.close();
    }

    /** Ann is playing, and Bob has left. */
    private void startWithGold() throws Exception {
        game.start(GOLD);
        set(game.save("ann"), "gold", 5000);
        set(game.save("bob"), "gold", 200);
        game.logOut("bob");
    }

    private List<String> backups() throws Exception {
        List<String> saves = new ArrayList<>();
        try (Stream<Path> files = Files.list(Files.createDirectories(game.data().resolve("backups")))) {
            for (Path file :
                    files.filter(each -> each.toString().endsWith(".db")).toList()) {
                saves.addAll(game.query(file, "SELECT data FROM characters ORDER BY player"));
            }
        }
        return saves;
    }

    @Test
    void aRenamedOrRemovedFieldStopsAReloadEvenAnywayAndAStartAndTheUndoFindsItWhole() throws Exception {
        startWithGold();
        for (String edit : List.of(GOLD.replace("gold", "coins"), GOLD.replace("int gold = 10;", ""))) {
            assertThatThrownBy(() -> game.reload(edit, true))
                    .hasMessageContainingAll("Purse/gold and 1 more", "@Was(\"gold\")", "@Dropped(\"gold\") on Purse");
            assertThatThrownBy(() -> game.start(edit)).hasMessageContaining("would lose saved data");
            game.start(GOLD);
            assertThat(get(game.save("ann"), "gold")).isEqualTo(5000);
        }
        assertThat(get(game.save("bob"), "gold")).isEqualTo(200);
    }

    @Test
    void aNarrowerTypeIsRefusedForTheSakeOfSomeoneAbsent() throws Exception {
        startWithGold();
        set(game.save("ann"), "gold", 1);

        assertThatThrownBy(() -> game.reload(GOLD.replace("int", "byte")))
                .hasMessageContaining("Players/bob/Purse/gold: 200 does not fit the type byte");
    }

    @Test
    void aRenameIsBackedUpAndReachesTheAbsentSoThatItsAnnotationCanGo() throws Exception {
        startWithGold();

        game.reload(GOLD.replace("int gold", "@Was(\"gold\") long coins"));
        game.reload(GOLD.replace("int gold", "long coins"));

        assertThat(backups()).containsExactly("{\"gold\":5000}", "{\"gold\":200}");
        assertThat(get(game.save("ann"), "coins")).isEqualTo(5000L);
        assertThat(get(game.save("bob"), "coins")).isEqualTo(200L);
        assertThat(game.query("SELECT count(*) FROM shapes")).containsExactly("1");
    }

    @Test
    void whatIsDroppedAtAStartIsBackedUpAndDoesNotComeBack() throws Exception {
        startWithGold();

        game.start("@Saved @Dropped(\"gold\") static final class Purse {}");
        game.start(GOLD);

        assertThat(backups()).containsExactly("{\"gold\":5000}", "{\"gold\":200}");
        assertThat(get(game.save("bob"), "gold")).isEqualTo(10);
    }

    @Test
    void aFieldThatNobodyHasStoredFollowsItsInitialValueAndCanGoAgain() throws Exception {
        startWithGold();
        game.logOut("ann");

        game.reload(GOLD.replace("}", "int gem; }"));
        game.reload(GOLD.replace("}", "int gems = 1; }"));
        game.reload(GOLD.replace("}", "int gems = 50; }"));

        assertThat(get(game.save("bob"), "gems")).isEqualTo(50);
        assertThat(backups()).isEmpty();
    }

    @Test
    void aRenamedConstantIsRefusedBeforehandWithTheLineToWrite() throws Exception {
        String classes = "enum Job { MAGE, KNIGHT } @Saved static final class Hero { Job job = Job.values()[0]; }";
        game.start(classes);
        Object hero = game.save("ann");
        set(hero, "job", get(hero, "job").getClass().getEnumConstants()[1]);

        assertThatThrownBy(() -> game.start(classes.replace("KNIGHT", "PALADIN")))
                .hasMessageContaining("@Was(\"KNIGHT\") on Job.PALADIN");
        game.start(classes.replace("KNIGHT", "@Was(\"KNIGHT\") PALADIN"));

        assertThat(get(game.save("ann"), "job")).hasToString("PALADIN");
    }

    @Test
    void aSaveWithASharedObjectAndAHashMapComesBack() throws Exception {
        game.start("""
                static final class Item { int uses; }
                @Saved static final class Bag { List<Item> items = new ArrayList<>(); Item held; Map<String, Integer> ores; }
                @Admin void pack(Player player, Bag bag) {
                    bag.items.add(new Item());
                    bag.held = bag.items.get(0);
                    bag.ores = List.of("tin", "iron").stream().collect(java.util.stream.Collectors.toMap(o -> o, String::length));
                }""");
        game.save("ann");
        game.command("pack", "ann");

        game.logOut("ann");

        Object bag = game.save("ann");
        assertThat(((List<?>) get(bag, "items")).get(0)).isSameAs(get(bag, "held"));
        assertThat(get(bag, "ores")).isEqualTo(Map.of("tin", 3, "iron", 4));
        assertThat(game.alerts()).isEmpty();
    }

    @Test
    void whatASaveSharesWithTheGameIsStoredAsACopyUnderABanner() throws Exception {
        game.start("""
                static final class Item { int uses = 3; }
                @Saved static final class Bag { Item held; }
                @GameState static final class Shop { Item offer = new Item(); }
                @Admin void lend(Player player, Bag bag, Shop shop) { bag.held = shop.offer; }""");
        game.save("ann");
        game.command("lend", "ann");

        game.logOut("ann");

        assertThat(game.query("SELECT data FROM characters")).containsExactly("{\"held\":{\"uses\":3}}");
        assertThat(game.alerts()).singleElement().asString().contains("Players/ann/Bag/held and Game/Shop/offer");
    }

    private void seedReleased(String... saves) throws Exception {
        try (InputStream fixture = getClass().getResourceAsStream("/databases/version-1/saves.db")) {
            Files.copy(fixture, game.data().resolve("saves.db"));
        }
        for (int i = 0; i < saves.length; i++) {
            game.query("INSERT INTO characters (player, key, name, data, saved) VALUES ('p" + i + "', 'p" + i + "', 'p"
                    + i + "', '" + saves[i] + "', 0) RETURNING id");
        }
    }

    @Test
    void aReleasedDatabaseOpensAndARowWithMoreThanTheClassTakesIsKept() throws Exception {
        seedReleased("{\"gold\":7,\"mana\":3}", "{\"gold\":\"8\"}", "{\"gold\":true}", "{\"gold\"");

        game.start(GOLD);
        set(game.save("p0"), "gold", 70);
        game.logOut("p0");

        assertThat(get(game.save("p1"), "gold")).isEqualTo(8);
        assertThatThrownBy(() -> game.save("p2")).hasMessageContaining("cannot be read");
        assertThat(game.query("SELECT data FROM kept")).containsExactly("{\"gold\":7,\"mana\":3}", "{\"gold\":\"8\"}");
        assertThat(game.query("SELECT data FROM characters WHERE player LIKE 'p_'"))
                .containsExactly("{\"gold\":70}", "{\"gold\":8}", "{\"gold\":true}", "{\"gold\"");
    }

    @Test
    void theRowsOfAReleasedDatabaseAreGuardedFromItsFirstStart() throws Exception {
        seedReleased();
        game.start(GOLD);

        assertThatThrownBy(() -> game.reload(GOLD.replace("gold", "coins")))
                .hasMessageContaining("as Knight/Purse/gold and 1 more");
    }

    private static final String HALL = """
            @Saved static final class Purse {}
            @PlayerState static final class Hand { List<Integer> loot; }
            @RoomType static final class Hall { List<Integer> chests = new ArrayList<>(); int unused; }
            record Ring(int times) {}
            @OnEvent void ring(Ring ring) {}
            @Admin void open(Player player, Hand hand, Game game) {
                Room<Hall> hall = game.roomWithSpace(Hall.class);
                player.enter(hall);
                hall.after(java.time.Duration.ofHours(1), new Ring(2));
                hall.state().chests.add(99);
                hand.loot = hall.state().chests;
            }""";

    private void startWithHall() throws Exception {
        game.start(HALL);
        game.save("ann");
        game.command("open", "ann");
    }

    @Test
    void aReloadThatWouldEmptyARoomIsHeldUntilItIsOverruled() throws Exception {
        startWithHall();
        String edit = HALL.replace("chests", "boxes");

        assertThatThrownBy(() -> game.reload(edit))
                .isInstanceOf(CodeSwap.Held.class)
                .hasMessageContainingAll("Rooms/Hall-1/Hall/chests", "@Was(\"chests\") on Hall.boxes");
        game.reload(HALL.replace("int unused;", ""));
        game.reload(edit, true);

        assertThat(game.state().at("/rooms/0/state")).hasToString("{\"boxes\":[],\"unused\":0}");
        assertThat(game.state().at("/players/0/state/Mine$Hand/loot")).hasToString("[99]");
    }

    @Test
    void liveStateFollowsRenamesAndWhatARoomAndAPlayerShareStaysOne() throws Exception {
        startWithHall();

        game.reload(HALL.replace("chests", "boxes")
                .replace("List<Integer> boxes", "@Was(\"chests\") List<Integer> boxes")
                .replace("Hall", "Vault")
                .replace("@RoomType", "@Was(\"Hall\") @RoomType")
                .replace("Ring", "Bell")
                .replace("record Bell", "@Was(\"Ring\") record Bell"));
        assertThat(game.state().at("/timers/0/type").asText()).isEqualTo("Mine$Bell");
        game.reload(HALL);

        Player ann = game.world().game().player("ann").orElseThrow();
        Object hand = ann.state(game.world().definition().typeNamed("Mine$Hand"));
        Object hall = ann.room().orElseThrow().state();
        assertThat(get(hall, "chests")).isEqualTo(List.of(99));
        assertThat(get(hand, "loot")).isSameAs(get(hall, "chests"));
    }

    @Test
    void aRoomWhoseClassIsGoneIsClosedOnlyByOverruling() throws Exception {
        startWithHall();
        String edit = HALL.replace("Hall", "Vault");

        assertThatThrownBy(() -> game.reload(edit))
                .hasMessageContainingAll("no @RoomType class Hall", "@Was(\"Hall\")");
        game.reload(edit, true);

        assertThat(game.world().game().player("ann").orElseThrow().room()).isEmpty();
        assertThat(game.state().get("timers")).isEmpty();
    }
}
