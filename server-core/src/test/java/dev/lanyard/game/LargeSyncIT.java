package dev.lanyard.game;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.fixtures.atlas.Atlas;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Views and room lists that are far larger than a message, an event's output and the gateway's buffers. */
class LargeSyncIT {
    private static final AtomicInteger NAMES = new AtomicInteger();

    private static ServeProcess server;

    private final List<WireClient> clients = new ArrayList<>();

    @BeforeAll
    static void serve() {
        server = ServeProcess.of(Atlas.class)
                .set(Keys.WRITE_BUFFER_KB.key(), 2048)
                .set(Keys.IDLE_SECONDS.key(), 600)
                .set(Keys.STALLED_SECONDS.key(), 600)
                .start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @AfterEach
    void leave() {
        clients.forEach(WireClient::close);
        server.awaitStatus(status -> status.players().isEmpty());
    }

    private WireClient logIn(boolean takesParts) {
        WireClient client = new WireClient(server.port());
        clients.add(client);
        JsonNode reply = client.login("reader" + NAMES.incrementAndGet(), "sync", true, "viewParts", takesParts);
        assertThat(reply.get("retCode").asInt()).isZero();
        return client;
    }

    private static int pagesInNextWhole(WireClient client) throws IOException {
        JsonNode update = client.next(Wire.VIEW);
        if (update.has("part")) {
            StringBuilder text = new StringBuilder(update.get("part").asText());
            for (int index = 1; index < update.get("count").asInt(); index++) {
                JsonNode part = client.next(Wire.VIEW);
                assertThat(part.get("index").asInt()).isEqualTo(index);
                text.append(part.get("part").asText());
            }
            update = new ObjectMapper().readTree(text.toString());
        }
        return update.get("whole").get("pages").size();
    }

    private static String nextFailure(WireClient client) {
        JsonNode error = client.next(Wire.VIEW);
        assertThat(error.get("retCode").asInt()).as("%.200s", error).isEqualTo(Codes.VIEW_UNAVAILABLE);
        return error.get("reason").asText();
    }

    /** Grows the shelf, and checks that each of the viewers gets that as a patch. */
    private static void shelve(int pages, WireClient... viewers) {
        viewers[0].send(2, "pages", pages);
        for (WireClient viewer : viewers) {
            assertThat(viewer.next(Wire.VIEW).has("patch")).isTrue();
        }
    }

    private static void reload() {
        long game = server.child(Role.GAME).pid();
        assertThat(server.execute(new Command.Reload()).ok()).isTrue();
        assertThat(server.child(Role.GAME).pid()).isEqualTo(game);
    }

    @Test
    void aReloadReachesSevenHundredWatchersOfAThousandRooms() {
        logIn(true).send(4, "count", 1000);
        clients.get(0).call(5);
        while (clients.size() < 700) {
            logIn(true);
        }
        clients.forEach(client -> client.send(Wire.ROOMS, "action", "LIST", "type", "Desk"));
        clients.forEach(client -> client.next(Wire.ROOM_LIST));
        // The others read no more, as if asleep.
        List<WireClient> readers = List.of(clients.get(0), clients.get(350), clients.get(699));
        readers.forEach(client -> client.next(Wire.ROOMS));

        reload();

        readers.forEach(client -> assertThat(roomsInNextList(client)).isEqualTo(1000));
        assertThat(server.status().players()).hasSize(700);
    }

    /** It ends at the answer to a request that is sent now. */
    private static int roomsInNextList(WireClient client) {
        client.send(Wire.ROOMS, "action", "STOP_LISTING");
        int rooms = 0;
        for (JsonNode frame = client.next(); frame.get("pid").asInt() != Wire.ROOMS; frame = client.next()) {
            rooms += frame.path("rooms").size();
        }
        return rooms;
    }

    @Test
    void aReloadSendsAHundredLargeViewsEachAheadOfTheMessagesThatFollowIt() throws IOException {
        for (int i = 0; i < 100; i++) {
            WireClient client = logIn(false);
            client.send(3, "pages", 8);
            assertThat(pagesInNextWhole(client)).isEqualTo(8);
        }

        reload();
        clients.get(99).send(5);

        for (WireClient client : clients) {
            assertThat(client.next(frame -> frame.get("pid").asInt() != Wire.GAME_TIME
                                    && frame.get("pid").asInt() != Wire.ROOM_STATUS)
                            .path("whole")
                            .path("pages"))
                    .hasSize(8);
            client.next(5);
        }
    }

    @Test
    void aViewPastOneMessageArrivesInPartsAndAnOlderClientAloneIsToldThatItCannotHaveIt(@TempDir Path folder)
            throws IOException {
        reload(); // The recording starts here.
        WireClient early = logIn(false);
        early.send(2, "pages", 9);
        assertThat(pagesInNextWhole(early)).isEqualTo(9);
        shelve(9, early);

        WireClient late = logIn(false);
        late.send(2);
        assertThat(nextFailure(late)).contains("The view Shelf", "newer client");
        server.awaitOutput("was told", "newer client");
        WireClient current = logIn(true);
        current.send(2);
        assertThat(pagesInNextWhole(current)).isEqualTo(18);
        shelve(1, early, current);
        shelve(-10, early, current);
        assertThat(pagesInNextWhole(late)).as("once it fits again").isEqualTo(9);

        Path file = folder.resolve("large.lanyard");
        assertThat(server.execute(new Command.MarkBug("large", file.toString())).ok())
                .isTrue();
        assertThat(Replay.run(new RecordingFile(file), new GameDefinition(List.of(Atlas.class.getNestMembers())))
                        .difference())
                .isEmpty();
    }

    @Test
    void aViewAtTheLimitReachesAClientWithASmallBufferAndOnePastItFailsOnlyTheNewcomer() throws IOException {
        int most = Wire.MAX_VIEW_BYTES / Atlas.PAGE_BYTES;
        WireClient ann = logIn(true);
        ann.send(2, "pages", most);
        assertThat(pagesInNextWhole(ann)).isEqualTo(most);
        shelve(1, ann);

        WireClient bob = logIn(true);
        bob.send(2);
        assertThat(nextFailure(bob)).contains("The view Shelf", "the limit is 16 MiB");
        shelve(1, ann);

        ann.send(3, "pages", 100_000);
        assertThat(nextFailure(ann)).contains("The view Loan", "larger than");
        shelve(1, ann);
    }

    @Test
    void aViewThatCannotBeMadeIsReportedOnceAndComesBackWhole() throws IOException {
        WireClient ann = logIn(true);
        ann.send(2, "pages", 1);
        assertThat(pagesInNextWhole(ann)).isEqualTo(1);

        ann.send(6, "add", true);
        assertThat(nextFailure(ann)).contains("The view Shelf failed");
        server.awaitOutput("Shelf holds an object that contains itself");
        ann.send(Wire.FIRST_CALL, "request", Map.of("pid", 2, "pages", 1));
        assertThat(ann.next().get("pid").asInt()).as("no second report").isEqualTo(Wire.FIRST_CALL);
        ann.send(6, "add", false);
        assertThat(pagesInNextWhole(ann)).isEqualTo(2);
    }
}
