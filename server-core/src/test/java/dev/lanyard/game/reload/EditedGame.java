package dev.lanyard.game.reload;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.json.PlainData;
import dev.lanyard.engine.protocol.ClientKind;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.AdminCommands;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.login.CharacterSelection;
import dev.lanyard.game.login.WorldPresence;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.output.SendThread;
import dev.lanyard.game.saves.SaveMigration;
import dev.lanyard.game.saves.SaveWriter;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.saves.StateAlerts;
import dev.lanyard.game.saves.WorldSaves;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.Saves;
import dev.lanyard.storage.database.Stamp;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.project.GameClasses;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** A game folder whose one source is edited, started and reloaded, with its real saves but no process and no socket. */
final class EditedGame implements AutoCloseable {
    private final Path folder;
    private final Path data;
    private final CurrentWorld currentWorld = new CurrentWorld();
    private final List<GameClasses> builds = new ArrayList<>();
    private Store store;
    private GameSessions sessions;
    private Saver saver;
    private CharacterSelection selection;
    private CodeSwap swap;
    private Meters meters;
    private long lastSession;

    /** The annotations of the controller in the builds from now on. */
    String onController = "";

    EditedGame(Path root) throws IOException {
        folder = root.resolve("game");
        data = Files.createDirectories(root.resolve("data"));
    }

    Path data() {
        return data;
    }

    private GameDefinition build(String declarations) throws IOException {
        Files.writeString(
                Files.createDirectories(folder.resolve("src/main/java")).resolve("Mine.java"),
                "import dev.lanyard.api.*; import java.util.*; " + onController
                        + " public final class Mine implements Controller {\n" + declarations
                        + "\n@OnJoin void joined(Player player) {} }");
        builds.add(GameClasses.open(folder));
        return new GameDefinition(builds.get(builds.size() - 1).all());
    }

    /** Throws {@link ProblemException} if the start is refused. */
    void start(String declarations) throws IOException {
        stop();
        GameDefinition definition = build(declarations);
        store = new Store(data, Settings.DEFAULTS, InstantSource.system());
        meters = new Meters(definition);
        InputQueue inputs = new InputQueue(meters.mainThread);
        Outbox outbox = new Outbox(definition.codec().protocol().newProtocol(), new SendThread(meters.sendThread));
        sessions = new GameSessions(new WorldPresence(currentWorld, outbox), store);
        saver = new Saver(
                currentWorld,
                store,
                sessions,
                inputs,
                new SaveWriter(store, inputs, meters),
                new StateAlerts(meters.alerts),
                definition);
        selection = new CharacterSelection(currentWorld, sessions, saver, outbox);
        Host host = (Host) Proxy.newProxyInstance(Host.class.getClassLoader(), new Class<?>[] {Host.class}, this::host);
        swap = new CodeSwap(currentWorld, host, Runnable::run, saver, store, world -> {});
        try {
            SaveMigration.atStart(store, definition);
            currentWorld.set(
                    WorldSaves.open(onStore(store.saves::loadWorld), definition, tablesOf(definition), host, 0));
        } catch (ProblemException refused) {
            store.close();
            store = null;
            throw refused;
        }
    }

    /** Stores the saved world as it is now. */
    void commit() {
        List<Save> parts = WorldSaves.write(world(), Written::flawless);
        onStore(() -> {
            List<Save> stored = store.saves.loadWorld();
            if (!parts.isEmpty() || !stored.isEmpty()) {
                store.saves.add(new Saves.Commit(Stamp.NONE, parts, stored));
                store.saves.write();
            }
            return true;
        });
    }

    /** Throws {@link ProblemException} if a restart with this source would be refused. */
    void checkRestart(String declarations) throws IOException {
        commit();
        swap.checkStart(build(declarations));
    }

    @SuppressWarnings({"unchecked", "UnusedVariable"})
    private Object host(Object self, Method method, Object[] arguments) {
        if (method.getName().equals("save")) {
            saver.save((Map<Long, Object>) arguments[0]);
        } else if (method.getName().equals("failed")) {
            throw new AssertionError(arguments[1]);
        }
        return method.getReturnType() == boolean.class ? false : null;
    }

    private Tables tablesOf(GameDefinition definition) {
        return Tables.read(folder, definition.rowTypes(), definition.states());
    }

    void reload(String declarations) throws IOException {
        reload(declarations, false);
    }

    void reload(String declarations, boolean anyway) throws IOException {
        GameDefinition definition = build(declarations);
        commit();
        swap.swap(definition, tablesOf(definition), anyway);
    }

    /** Logs the player in unless they are, and gives their saved object. */
    Object save(String name) {
        if (sessions.named(name) == null) {
            Ticket ticket = new Ticket(name, "", 0, "", false, false, "", new ClientKind(false, "", ""));
            GameSession session =
                    sessions.add(--lastSession, GatewayLink.nowhere(), ticket, onStore(() -> saver.load(name)));
            selection.enter(session, false, world());
        }
        return world().game()
                .player(name)
                .orElseThrow()
                .state(world().definition().savedType());
    }

    void logOut(String name) {
        sessions.leave(sessions.named(name));
    }

    World world() {
        return currentWorld.world();
    }

    /** Runs one of the game's admin commands. */
    void command(String name, String... words) {
        assertThat(AdminCommands.run(world(), name, List.of(words))).isEqualTo(Outcome.HANDLED);
    }

    /** The state as the State page gets it. */
    JsonNode state() throws IOException {
        return new ObjectMapper().readTree(Documents.describe(Snapshot.of(world(), Purpose.DISPLAY, written -> {})));
    }

    List<String> alerts() {
        return meters.alerts.all();
    }

    /** The first column of a query's rows, once all saves are written. */
    List<String> query(Path file, String sql) throws SQLException {
        if (store != null) {
            onStore(() -> true);
        }
        try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement query = database.createStatement();
                ResultSet rows = query.executeQuery(sql)) {
            List<String> values = new ArrayList<>();
            while (rows.next()) {
                values.add(rows.getString(1));
            }
            return values;
        }
    }

    List<String> query(String sql) throws SQLException {
        return query(data.resolve("saves.db"), sql);
    }

    private <T> T onStore(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, store.thread).join();
    }

    void stop() {
        if (store != null) {
            world().stop();
            commit();
            store.close();
            store = null;
        }
    }

    @Override
    public void close() throws IOException {
        stop();
        for (GameClasses build : builds) {
            build.close();
        }
    }

    static Object get(Object owner, String name) {
        return PlainData.read(field(owner, name), owner);
    }

    static void set(Object owner, String name, Object value) throws IllegalAccessException {
        field(owner, name).set(owner, value);
    }

    private static Field field(Object owner, String name) {
        return PlainData.fieldsOf(owner.getClass()).stream()
                .filter(field -> field.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }
}
