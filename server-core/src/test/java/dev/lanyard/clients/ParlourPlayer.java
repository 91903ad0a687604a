package dev.lanyard.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.protobuf.Parser;
import dev.lanyard.admin.Command;
import dev.lanyard.fixtures.parlour.binary.Messages.Board;
import dev.lanyard.fixtures.parlour.binary.Messages.Hand;
import dev.lanyard.fixtures.parlour.binary.Messages.Truth;
import dev.lanyard.harness.Mono;
import dev.lanyard.harness.NodeJs;
import java.io.IOException;
import java.util.Base64;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A client that is logged in to the parlour, through a cable of its own. */
final class ParlourPlayer implements AutoCloseable {
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final ObjectMapper JSON = new ObjectMapper();

    final String name;
    final Cable cable;
    final Puppet puppet;

    private final ParlourServer server;

    /** With a program it is the C# client, and without one the JavaScript client. */
    ParlourPlayer(ParlourServer server, @Nullable Mono program) throws IOException {
        this.server = server;
        name = (program == null ? "node" : "mono") + NAMES.incrementAndGet();
        String[] arguments = {server.json() ? "json" : "protobuf", server.messageHash()};
        cable = new Cable(server.process().port());
        puppet = new Puppet(program == null ? NodeJs.command("mirror.js", arguments) : program.command(arguments));
        puppet.tell("connect", "127.0.0.1:" + cable.port(), name);
    }

    /** Gives a command that has to succeed, and returns its result. */
    String run(String... words) throws IOException, InterruptedException {
        return puppet.tell(words).expect("done ");
    }

    void drop() throws IOException, InterruptedException {
        cable.unplug();
        puppet.expect("dropped");
    }

    void resume() throws InterruptedException {
        cable.plugIn();
        puppet.expect("resumed");
    }

    /** The client's views, room and room list are the server's, and its events have told all of that. */
    void assertInStep(String when) throws IOException, InterruptedException {
        // Whatever earlier events have changed is sent no later than this answer.
        run("order", "wait");
        String[] parts = run("compare").split("\t", -1);
        String where = name + " " + when;
        String rooms;
        if (server.json()) {
            JsonNode truth = JSON.readTree(parts[0]);
            assertThat(json(parts[1])).as(where).isEqualTo(truth.get("board"));
            assertThat(json(parts[2])).as(where).isEqualTo(truth.get("hand"));
            rooms = truth.get("rooms").asText();
        } else {
            Truth truth = binary(Truth.parser(), parts[0]);
            assertThat(binary(Board.parser(), parts[1]))
                    .as(where)
                    .isEqualTo(truth.hasBoard() ? truth.getBoard() : null);
            assertThat(binary(Hand.parser(), parts[2])).as(where).isEqualTo(truth.hasHand() ? truth.getHand() : null);
            rooms = truth.getRooms();
        }
        assertThat(parts[3]).as(where).isEqualTo(rooms);
        assertThat(parts[4]).as("the events add up for " + where).isEqualTo("true");
    }

    private static JsonNode json(String printed) throws IOException {
        return JSON.readTree(printed.equals("none") ? "null" : printed);
    }

    private static <T> @Nullable T binary(Parser<T> parser, String printed) throws IOException {
        return printed.equals("none")
                ? null
                : parser.parseFrom(Base64.getDecoder().decode(printed));
    }

    @Override
    public void close() throws IOException {
        puppet.close();
        cable.close();
        server.process().execute(new Command.Kick(name, "The test is over."));
    }
}
