package dev.lanyard.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.api.Message;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.engine.codec.GameMessages;
import dev.lanyard.engine.codec.MessageCodec;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.fixtures.parlour.binary.Messages;
import dev.lanyard.wire.Wire;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Frames of every kind that a client sends, and message types with every kind of field. */
public record SeedMessages(MessageCodec codec, List<Object> messages) {
    private enum Team {
        RED,
        BLUE
    }

    private sealed interface Shape {}

    private record Circle(float radius) implements Shape {}

    private record Group(List<Shape> parts) implements Shape {}

    private record Cell(int x, short y) {}

    @Message(7)
    private record Move(long turn, double speed, boolean running, char key, String text, Team team, Cell to) {}

    @Message(8)
    private record Build(
            Shape shape,
            Map<Cell, Team> owners,
            Map<Integer, String> names,
            Set<Byte> tags,
            @Nullable Build next) {}

    static SeedMessages of(ProtocolKind kind) {
        RoomRequest rooms = new RoomRequest(RoomRequest.Action.JOIN, "table", "r1", Map.of("map", "dust"));
        List<Object> own = kind == ProtocolKind.JSON ? records() : protos();
        return new SeedMessages(
                GameMessages.in(own.stream().<Class<?>>map(Object::getClass).toList())
                        .codec(),
                Stream.concat(own.stream(), Stream.of(rooms)).toList());
    }

    private static List<Object> records() {
        Shape shape = new Group(List.of(new Circle(1.5f)));
        return List.of(
                new Move(1L << 40, -2.5e-3, true, 'w', "hé \"x\"\n", Team.BLUE, new Cell(1, (short) 2)),
                new Build(shape, Map.of(new Cell(3, (short) 4), Team.RED), Map.of(5, "five"), Set.of((byte) 6), null));
    }

    private static List<Object> protos() {
        Messages.Thing thing = Messages.Thing.newBuilder()
                .setLabel("hé")
                .setShape(Messages.Shape.newBuilder().setCircle(2))
                .build();
        return List.of(
                Messages.Board.newBuilder().putThings("a", thing).addNumbers(3).build());
    }

    public static List<Frame> frames(ProtocolKind kind) {
        SeedMessages samples = of(kind);
        Protocol protocol = kind.newProtocol();
        List<Frame> frames = new ArrayList<>(List.of(protocol.heartbeat(), protocol.heartbeat(1500)));
        for (Object message : samples.messages) {
            Frame request = samples.codec.encode(message);
            frames.add(request);
            frames.add(call(kind, request));
        }
        frames.addAll(kind == ProtocolKind.JSON ? frameworkJson() : frameworkProtos());
        frames.add(protocol.guestLogin("ann", "sesame", ""));
        return frames;
    }

    private static Frame call(ProtocolKind kind, Frame request) {
        byte[] body = request.body();
        return kind == ProtocolKind.JSON
                ? json(Wire.FIRST_CALL, "'request':" + new String(body, UTF_8))
                : new Frame(
                        Wire.FIRST_CALL,
                        ByteBuffer.allocate(Integer.BYTES + body.length)
                                .putInt(request.id())
                                .put(body)
                                .array());
    }

    private static List<Frame> frameworkJson() {
        return List.of(
                json(Wire.BUG, "'note':'stuck','log':[{'ageMillis':12,'text':'jump'}]"),
                json(Wire.CHARACTERS, "'create':'Aria','choose':'Aria'"),
                json(
                        Wire.LOGIN,
                        "'loginOrOut':1.0,'uid':'bo','token':'t','resume':true,'build':'1','messageHash':'ab'"));
    }

    private static List<Frame> frameworkProtos() {
        var bug = dev.lanyard.proto.BugReport.newBuilder().setNote("stuck");
        bug.addLogBuilder().setAgeMillis(12).setText("jump");
        var character = dev.lanyard.proto.CharacterRequest.newBuilder().setCreate("Aria");
        return List.of(
                new Frame(Wire.BUG, bug.build().toByteArray()),
                new Frame(Wire.CHARACTERS, character.build().toByteArray()));
    }

    private static Frame json(int id, String fields) {
        return new Frame(
                id, ("{'pid':" + id + "," + fields + "}").replace('\'', '"').getBytes(UTF_8));
    }
}
