package dev.lanyard.game.reload;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.saves.StateAlerts;
import dev.lanyard.game.saves.WorldSaves;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No edit destroys the saved world, whether the game is running or stopped. */
class SavedWorldEditsTest {
    private static final String VALLEY = """
            @Saved @GameState static final class Bank { int gold; }
            @Saved @RoomType static final class Farm { List<String> crops = new ArrayList<>(); }
            record Grown(String seed) {}
            @OnEvent void grown(Grown event, Farm farm) { farm.crops.add(event.toString()); }
            """;
    private static final String SETTLE = """
            @Admin void settle(Game game, Bank bank) {
                bank.gold = 500;
                Room<Farm> farm = game.openRoom(new Farm());
                farm.state().crops.add("oats");
                farm.after(java.time.Duration.ofSeconds(10), new Grown("rye"));
            }
            """;

    private EditedGame game;

    @BeforeEach
    void settle(@TempDir Path folder) throws IOException {
        game = new EditedGame(folder);
        game.start(VALLEY + SETTLE);
        game.command("settle");
    }

    @AfterEach
    void close() throws IOException {
        game.close();
    }

    private void apply(boolean live, String source) throws IOException {
        if (live) {
            game.reload(source);
        } else {
            game.start(source);
        }
    }

    /** The game's own objects in the saved world. */
    private List<String> saved() {
        return WorldSaves.write(game.world(), Written::flawless).stream()
                .filter(part -> part.shape() != null)
                .map(part -> part.character() + " " + part.data())
                .toList();
    }

    private List<String> backedUp() throws Exception {
        try (Stream<Path> files = Files.list(game.data().resolve("backups"))) {
            Path file = files.filter(each -> each.toString().endsWith(".db"))
                    .sorted()
                    .findFirst()
                    .orElseThrow();
            return game.query(file, "SELECT key || ' ' || data FROM world WHERE shape IS NOT NULL ORDER BY key");
        }
    }

    static Stream<Arguments> losingEdits() {
        return Stream.of(
                Arguments.of(VALLEY.replace("gold", "coins"), "Game/Bank/gold", "@Was(\"gold\") on Bank.coins"),
                Arguments.of(VALLEY.replace("int gold", "byte gold"), "500 does not fit", "@Dropped(\"gold\") on Bank"),
                Arguments.of(
                        VALLEY.replace("crops", "plants"), "Rooms/Farm-1/Farm/crops", "@Was(\"crops\") on Farm.plants"),
                Arguments.of(VALLEY.replace("seed", "kind"), "Timers/", "@Was(\"seed\") on Grown.kind"),
                Arguments.of(
                        VALLEY.replace("Bank", "Vault"), "no @GameState class Bank", "@Was(\"Bank\") on the class"),
                Arguments.of(VALLEY.replace("Farm", "Ranch"), "no @RoomType class Farm", "@Dropped(\"Farm\") on Mine"),
                Arguments.of(VALLEY.replace("Grown", "Ripe"), "no @OnEvent method takes Grown", "@Was(\"Grown\")"),
                Arguments.of(
                        VALLEY.replace("@OnEvent", ""),
                        "no @OnEvent method takes Grown",
                        "@Dropped(\"Grown\") on Mine"),
                Arguments.of(
                        VALLEY.replace("@Saved @GameState", "@GameState"),
                        "Bank is no longer @Saved",
                        "Write @Saved on Bank"),
                Arguments.of(
                        VALLEY.replace("@Saved @RoomType", "@RoomType"),
                        "Farm is no longer @Saved",
                        "Write @Saved on Farm"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("losingEdits")
    void anEditThatWouldLoseSomethingStopsAReloadARestartAndAStartAndTheUndoFindsItWhole(
            String edit, String problem, String remedy) throws Exception {
        List<String> before = saved();

        assertThatThrownBy(() -> game.reload(edit, true))
                .hasMessageContainingAll("would lose saved data", problem, remedy);
        assertThatThrownBy(() -> game.checkRestart(edit)).hasMessageContainingAll(problem, remedy);
        assertThatThrownBy(() -> game.start(edit)).hasMessageContainingAll(problem, remedy);

        game.start(VALLEY);
        assertThat(saved()).hasSize(3).isEqualTo(before);
    }

    @Test
    void aGameThatNoLongerSavesAnythingIsRefusedUntilItDropsTheWorld() throws Exception {
        List<String> before = saved();
        assertThatThrownBy(() -> game.reload("")).hasMessageContaining("needs a restart");
        assertThatThrownBy(() -> game.checkRestart("")).hasMessageContaining("would lose saved data");
        assertThatThrownBy(() -> game.start("")).hasMessageContainingAll("@Dropped(\"Bank\")", "@Dropped(\"Farm\")");

        game.onController = "@Dropped({\"Bank\", \"Farm\"})";
        game.start("");

        assertThat(backedUp()).isEqualTo(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void renamedClassesAreBackedUpAndFollowedSoThatTheAnnotationsCanGo(boolean live) throws Exception {
        List<String> before = saved();
        String renamed =
                VALLEY.replace("Bank", "Vault").replace("Farm", "Ranch").replace("Grown", "Ripe");

        apply(
                live,
                renamed.replace("@GameState", "@GameState @Was(\"Bank\")")
                        .replace("@RoomType", "@RoomType @Was(\"Farm\")")
                        .replace(
                                "record Ripe(String seed)", "@Was(\"Grown\") record Ripe(@Was(\"seed\") String kind)"));
        game.start(renamed.replace("seed", "kind"));
        game.world().advanceTo(10_000);
        game.world().runNextDue();

        assertThat(backedUp()).isEqualTo(before);
        assertThat(saved())
                .containsExactly(
                        "Game/Vault {\"gold\":500}", "Rooms/Farm-1/Ranch {\"crops\":[\"oats\",\"Ripe[kind=rye]\"]}");
    }

    @Test
    void aRenameAppliesOnceSoThatTheOldNameIsFreeForANewClass() throws Exception {
        String both = VALLEY.replace("static final class Bank", "@Was(\"Bank\") static final class Vault")
                + "@Saved @GameState static final class Bank { int gold; } @Admin void lend(Bank bank) { bank.gold = 3; }";
        game.start(both);
        game.command("lend");

        game.start(both);

        assertThat(saved()).contains("Game/Vault {\"gold\":500}", "Game/Bank {\"gold\":3}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDroppedRoomTypeIsBackedUpAndTakesItsTimersWithIt(boolean live) throws Exception {
        List<String> before = saved();
        game.onController = "@Dropped(\"Farm\")";

        apply(live, VALLEY.lines().findFirst().orElseThrow());

        assertThat(backedUp()).isEqualTo(before);
        assertThat(game.world().roomCount()).isZero();
        assertThat(game.world().nextDue()).isEqualTo(Long.MAX_VALUE);
        game.onController = "";
        game.start(VALLEY);
        assertThat(saved()).containsExactly("Game/Bank {\"gold\":500}");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDroppedEventCancelsItsTimers(boolean live) throws Exception {
        game.onController = "@Dropped(\"Grown\")";

        apply(live, VALLEY.replace("@OnEvent", ""));

        assertThat(game.world().roomCount()).isEqualTo(1);
        assertThat(game.world().nextDue()).isEqualTo(Long.MAX_VALUE);
    }

    @Test
    void aRoomThatIsSavedNoLongerPlaysOnUntilTheStop() throws Exception {
        game.onController = "@Dropped(\"Farm\")";
        String unsaved = VALLEY.replace("@Saved @RoomType", "@RoomType(keepWhenEmpty = true)");

        game.reload(unsaved);

        assertThat(game.world().nextDue()).isEqualTo(10_000);
        game.start(unsaved);
        assertThat(game.world().roomCount()).isZero();
    }

    @Test
    void aClassThatBecomesSavedInAReloadKeepsItsState() throws Exception {
        String weather =
                "@GameState static final class Sky { int storms; } @Admin void storm(Sky sky) { sky.storms++; }";
        game.reload(VALLEY + weather);
        game.command("storm");

        game.reload(VALLEY + "@Saved " + weather);
        game.start(VALLEY + "@Saved " + weather);

        assertThat(saved()).contains("Game/Sky {\"storms\":1}");
    }

    @Test
    void aDamagedPartStopsTheStartAndIsLeftAsItIs() throws Exception {
        game.stop();
        game.query("UPDATE world SET data = '{\"crops\":[' WHERE key = 'Rooms/Farm-1/Farm' RETURNING key");

        assertThatThrownBy(() -> game.start(VALLEY))
                .isInstanceOf(ProblemException.class)
                .hasMessageContainingAll("The saved world cannot be read", "Rooms/Farm-1/Farm");
        assertThat(game.query("SELECT data FROM world WHERE key LIKE '%/Farm'")).containsExactly("{\"crops\":[");
    }

    @Test
    void aNewRoomOrTimerTakesNoSavedOnesPlaceEvenIfTheCountersHaveBeenDeleted() throws Exception {
        List<String> before = saved();
        game.stop();
        game.query("DELETE FROM world WHERE key = 'Ids' RETURNING key");

        game.start(VALLEY + SETTLE);
        game.command("settle");

        assertThat(saved()).containsAll(before).contains("Rooms/Farm-2/Timers/2 {\"seed\":\"rye\"}");
    }

    @Test
    void anObjectThatASavedRoomSharesWithOtherStateIsNamed() throws Exception {
        game.reload(VALLEY + """
                @GameState static final class Market { List<String> goods; }
                @Admin void sell(Farm farm, Market market) { market.goods = farm.crops; }
                """);
        game.command("sell", "Farm-1");
        Alerts alerts = new Alerts();

        Snapshot.of(game.world(), Purpose.CHECKPOINT, new StateAlerts(alerts)::noteAll);

        assertThat(alerts.all())
                .singleElement()
                .asString()
                .contains("Game/Market/goods and Rooms/Farm-1/Farm/crops are one object");
    }

    @Test
    void onlyAPlayersClassHasCharacters() {
        assertThatThrownBy(() -> game.reload(VALLEY.replace("@Saved @GameState", "@Saved(characters = 2) @GameState")))
                .hasMessageContaining("Bank is not a player's");
    }
}
