package dev.lanyard.gateway;

import dev.lanyard.fixtures.binary.BinaryPlayground;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import java.util.List;

/** The four ways in which a client can reach the playground. */
final class Dialects {
    static final String ALL = "dev.lanyard.gateway.Dialects#all";
    static final String WEB_SOCKETS = "dev.lanyard.gateway.Dialects#webSockets";
    /** For tests that are too slow to run four times, and have clients of both transports on one server. */
    static final String PROTOCOLS = "dev.lanyard.gateway.Dialects#streams";

    static final Dialect PROTOBUF = Dialect.protobuf(dev.lanyard.fixtures.binary.Messages.getDescriptor());

    private Dialects() {}

    static List<Dialect> all() {
        return List.of(Dialect.JSON, Dialect.JSON.overWebSocket(), PROTOBUF, PROTOBUF.overWebSocket());
    }

    static List<Dialect> json() {
        return all().stream().filter(Dialect::isJson).toList();
    }

    static List<Dialect> protobuf() {
        return all().stream().filter(dialect -> !dialect.isJson()).toList();
    }

    static List<Dialect> streams() {
        return all().stream().filter(dialect -> !dialect.webSocket()).toList();
    }

    static List<Dialect> webSockets() {
        return all().stream().filter(Dialect::webSocket).toList();
    }

    /** The playground that speaks this protocol. */
    static ServeProcess.Builder playground(Dialect dialect) {
        return ServeProcess.of(dialect.isJson() ? Playground.class : BinaryPlayground.class);
    }
}
