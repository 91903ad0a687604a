package dev.lanyard.gateway.discovery;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.link.net.LocalNetworks;
import java.net.DatagramPacket;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Decides which queries get a reply. A query's sender can be forged, so replies must be useless for flooding them. */
final class Answers {
    /** A query is padded to this, and no reply is longer. */
    static final int QUERY_BYTES = 512;

    static final int MAX_PER_SECOND = 200;

    private static final byte[] QUERY_START = "LANYARD?".getBytes(US_ASCII);
    private static final String REPLY_START = "LANYARD!";

    /** JSON may take six bytes for each. */
    private static final int MAX_NAME_CHARACTERS = 64;

    private final Supplier<Optional<Listing>> listing;
    private final LongSupplier nanos;
    private final LocalNetworks localNetworks = new LocalNetworks();

    /** Tells a client that replies from several addresses come from one server. */
    private final String id = UUID.randomUUID().toString();

    private long secondStart;
    private int answered;

    Answers(Supplier<Optional<Listing>> listing, LongSupplier nanos) {
        this.listing = listing;
        this.nanos = nanos;
        secondStart = nanos.getAsLong();
    }

    Optional<byte[]> to(DatagramPacket query) {
        boolean deserved = query.getLength() >= QUERY_BYTES
                && Arrays.equals(query.getData(), 0, QUERY_START.length, QUERY_START, 0, QUERY_START.length)
                && localNetworks.contains(query.getAddress())
                && isWithinRate();
        return deserved ? listing.get().map(this::encode) : Optional.empty();
    }

    private boolean isWithinRate() {
        long now = nanos.getAsLong();
        if (now - secondStart >= TimeUnit.SECONDS.toNanos(1)) {
            secondStart = now;
            answered = 0;
        }
        return ++answered <= MAX_PER_SECOND;
    }

    private byte[] encode(Listing server) {
        ObjectNode json = com.fasterxml.jackson.databind.node.JsonNodeFactory.instance
                .objectNode()
                .put("id", id)
                .put("game", server.game().substring(0, Math.min(server.game().length(), MAX_NAME_CHARACTERS)))
                .put("protocol", server.protocol().name().toLowerCase(Locale.ROOT))
                .put("players", server.players());
        return (REPLY_START + json).getBytes(UTF_8);
    }
}
