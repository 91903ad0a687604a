package dev.lanyard.game.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.Reply;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Login;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.World;
import dev.lanyard.fixtures.bank.Bank;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.admin.AccountCommands;
import dev.lanyard.game.connector.LinkDecoder;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.journal.MemoryBuilds;
import dev.lanyard.game.journal.ProcessState;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.output.SendThread;
import dev.lanyard.game.saves.Characters;
import dev.lanyard.game.saves.SaveWriter;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.saves.StateAlerts;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.link.frames.Origin;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Stamp;
import dev.lanyard.storage.database.Store;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** The parts of a game process that a login passes through, running {@link Bank} on a real store, without sockets. */
final class InMemoryBank implements AutoCloseable {
    static final Origin LAN = new Origin("192.168.1.7", true, false);

    private static final GameDefinition BANK = new GameDefinition(List.of(Bank.class.getNestMembers()));

    final ManualLoop loop = new ManualLoop();
    final Store store;
    final GameSessions sessions;
    final Logins logins;
    final GatewayEvents events;
    final CharacterSelection selection;
    final World world;
    final AccountCommands accounts;

    /** What the game's handlers have logged, such as "drop ann". */
    final List<String> log = new ArrayList<>();

    private final Outbox outbox;
    final Saver saver;
    private long lastSession;
    private String lastSent = "";

    InMemoryBank(Path data, Settings settings) {
        store = new Store(data, settings, loop);
        Meters meters = new Meters(BANK, new Alerts(), System::nanoTime);
        InputQueue inputs = new InputQueue(meters.mainThread);
        CurrentWorld current = new CurrentWorld();
        MemoryBuilds builds = new MemoryBuilds();
        ProcessState processState = new ProcessState(1, Stamp.NONE);
        GameJournal journal = new GameJournal(
                processState, builds.code("bank", BANK), builds.keeper(), meters.alerts, notes -> {}, System::nanoTime);
        outbox = new Outbox(BANK.codec().protocol().newProtocol(), new SendThread(meters.sendThread), journal);
        sessions = new GameSessions(new WorldPresence(current, outbox, journal), store);
        SaveWriter writer = new SaveWriter(store, store.saves, journal, inputs, meters);
        Characters characters = new Characters(store.saves, store.thread, processState, BANK);
        saver = new Saver(
                current,
                sessions,
                characters,
                journal,
                writer,
                new StateAlerts(meters.alerts),
                List.of(),
                Duration.ofDays(1),
                System::nanoTime);
        selection = new CharacterSelection(current, sessions, characters, saver, outbox, processState);
        Authenticator authenticator = new Authenticator(settings, store, loop);
        Admission admission = new WorldAdmission(settings, current, characters, selection);
        logins = new Logins(settings, authenticator, sessions, admission, loop, loop);
        events = new GatewayEvents(sessions, logins, new LostSessions(sessions, settings, loop::nanos, loop::after));
        accounts = new AccountCommands(
                store, authenticator, (banned, reason) -> loop.execute(() -> sessions.ban(banned, reason)));
        Host host = (Host) Proxy.newProxyInstance(Host.class.getClassLoader(), new Class<?>[] {Host.class}, this::host);
        world = new World(BANK, Tables.read(data, BANK.rowTypes(), BANK.states()), host, 0);
        current.set(world);
    }

    @SuppressWarnings({"unchecked", "UnusedVariable"})
    private Object host(Object self, Method method, Object[] values) {
        if (method.getName().equals("wantsMessages")) {
            return true;
        }
        switch (method.getName()) {
            case "save" -> saver.save((Map<Long, Object>) values[0]);
            case "kicked" -> sessions.kicked((long) values[0], (String) values[1]);
            case "send" -> lastSent = new String(((Frame) values[2]).body(), UTF_8);
            case "log" -> log.add(((String) values[1]).replace("event: ", ""));
            case "failed", "refuse" -> throw new AssertionError(Arrays.toString(values));
            default -> {}
        }
        return null;
    }

    /** Begins a login, and returns its session's id. */
    long begin(RecordingGateway gateway, Login login, Origin origin) {
        logins.attempt(new Input.LoginAttempt(gateway.link, ++lastSession, login, new byte[0], origin));
        return lastSession;
    }

    LoginReply await(RecordingGateway gateway, long session) {
        while (gateway.reply(session) == null) {
            loop.step();
        }
        settle();
        return gateway.reply(session);
    }

    /** Sends a login on a session that is logged in. */
    LoginReply logInAgain(RecordingGateway gateway, long session, Login login, Origin origin) {
        gateway.take();
        logins.attempt(new Input.LoginAttempt(gateway.link, session, login, new byte[0], origin));
        while (gateway.take().isEmpty()) {
            loop.step();
        }
        return await(gateway, session);
    }

    void settle() {
        saver.saveAll();
        loop.settle(store);
    }

    /** The game's reply; null if that name has no player. */
    String request(String name, int id, String json) {
        byte[] body = json.getBytes(UTF_8);
        Input.Request request =
                (Input.Request) LinkDecoder.decode(BANK, sessions.named(name).id, 0, id, body, 0, body.length);
        return world.request(sessions.named(name).ticket.player(), request.route(), request.message(), 0) == null
                ? null
                : lastSent;
    }

    Reply done(CompletableFuture<Reply> command) {
        Reply reply = command.join();
        settle();
        return reply;
    }

    void loseGateway(RecordingGateway gateway) {
        outbox.close(gateway.link);
        events.lost(gateway.link);
    }

    /** What the link's decoder does when the link breaks. */
    void breakLink(RecordingGateway gateway) {
        outbox.close(gateway.link);
        events.broken(gateway.link);
    }

    @Override
    public void close() {
        world.stop();
        saver.saveAll();
        store.close();
    }
}
