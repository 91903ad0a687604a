package dev.lanyard.fuzz;

import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.gateway.WebSocketTarget;
import dev.lanyard.link.frames.BatchTarget;
import dev.lanyard.link.redis.EnvelopeTarget;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What can be fuzzed. An input's first byte chooses one of the target's parts, so new parts go at the end. */
final class Targets implements Target {
    static final List<String> NAMES = List.of("frames", "link", "recordings");

    private final List<Target> parts;

    private Targets(Target... parts) {
        this.parts = List.of(parts);
    }

    static Target named(String name, Path scratch) throws IOException {
        return switch (name) {
            case "frames" ->
                new Targets(
                        new StreamTarget(ProtocolKind.JSON),
                        new StreamTarget(ProtocolKind.PROTOBUF),
                        new WebSocketTarget(ProtocolKind.JSON),
                        new WebSocketTarget(ProtocolKind.PROTOBUF),
                        new MessageTarget(ProtocolKind.JSON),
                        new MessageTarget(ProtocolKind.PROTOBUF));
            case "link" ->
                new Targets(
                        BatchTarget.toGame(),
                        BatchTarget.toGateway(),
                        BatchTarget.hello(),
                        new TicketTarget(),
                        new EnvelopeTarget());
            case "recordings" ->
                new Targets(
                        new RecordingTarget(RecordingTarget.Part.FILE, scratch),
                        new RecordingTarget(RecordingTarget.Part.DAMAGE, scratch),
                        new RecordingTarget(RecordingTarget.Part.REPORT, scratch),
                        new RecordingTarget(RecordingTarget.Part.TIMELINE, scratch),
                        new RecordingTarget(RecordingTarget.Part.SEGMENT, scratch));
            default -> throw new IllegalArgumentException("The targets are " + NAMES + ", not " + name + ".");
        };
    }

    @Override
    public List<byte[]> seeds() throws Exception {
        List<byte[]> seeds = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            for (byte[] seed : parts.get(part).seeds()) {
                seeds.add(ByteBuffer.allocate(1 + seed.length)
                        .put((byte) part)
                        .put(seed)
                        .array());
            }
        }
        return seeds;
    }

    @Override
    public void check(byte[] input) throws Exception {
        if (input.length > 0) {
            parts.get(Byte.toUnsignedInt(input[0]) % parts.size()).check(Arrays.copyOfRange(input, 1, input.length));
        }
    }
}
