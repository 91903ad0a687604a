package dev.lanyard.game.login;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayBatch;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.frames.ToGateway;
import io.netty.buffer.ByteBuf;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A gateway's end of a link, in memory. It reads what the game has written there. */
public final class RecordingGateway {
    public final GatewayLink link;

    private final List<String> lines = new ArrayList<>();
    private final Map<Long, LoginReply> replies = new HashMap<>();
    private final Map<Long, Ticket> tickets = new HashMap<>();

    /** Several with one id are successive links of one gateway. */
    public RecordingGateway(long id) {
        link = new GatewayLink(id, false, GatewayLink.nowhere().writer);
    }

    /** The answer to that login; null while there is none. */
    public LoginReply reply(long session) {
        read();
        return replies.get(session);
    }

    public Ticket ticket(long session) {
        read();
        return tickets.get(session);
    }

    /** The frames since the last call, except tickets, such as "kick 1 9101 Behave.". */
    public List<String> take() {
        read();
        List<String> taken = List.copyOf(lines);
        lines.clear();
        return taken;
    }

    private void read() {
        ByteBuf batch = link.take(-1);
        if (batch != null && link.isOpen()) {
            Object reader = Proxy.newProxyInstance(
                    ToGateway.class.getClassLoader(), new Class<?>[] {ToGateway.class}, this::note);
            GatewayBatch.read(batch.skipBytes(LinkLimits.HEADER_BYTES), (ToGateway) reader);
        }
    }

    @SuppressWarnings("UnusedVariable")
    private Object note(Object self, Method method, Object[] values) {
        Long session = (Long) values[0];
        String name = method.getName();
        if (name.equals("remember")) {
            tickets.put(session, Ticket.decode((byte[]) values[1]));
        } else if (name.equals("send")) {
            lines.add(
                    "send " + session + " " + ((ByteBuf) values[2]).toString((int) values[3], (int) values[4], UTF_8));
        } else if (values.length > 1 && values[1] instanceof LoginReply reply) {
            replies.put(session, reply);
            lines.add(name + " " + session + " " + reply.code() + " as " + values[2]);
        } else {
            lines.add(Arrays.stream(values)
                    .map(value -> value instanceof byte[] bytes ? new String(bytes, UTF_8) : value.toString())
                    .collect(Collectors.joining(" ", name + " ", "")));
        }
        return null;
    }
}
