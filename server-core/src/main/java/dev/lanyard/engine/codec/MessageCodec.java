package dev.lanyard.engine.codec;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.engine.views.ViewCodec;
import java.util.List;

/** A game's messages in one protocol. Any thread may decode; only one may encode. */
public interface MessageCodec {
    ProtocolKind protocol();

    /**
     * The id of a message class.
     *
     * @throws IllegalArgumentException if it is not a usable message, saying why
     */
    int idOf(Class<?> type);

    /**
     * Encodes a message as it is now.
     *
     * @throws IllegalArgumentException if it is not a message, or is too large
     */
    Frame encode(Object message);

    /** The frame that ends a call. */
    Frame answer(int call, boolean reply);

    /** Finds the request in a call. */
    WrappedRequest unwrap(byte[] bytes, int offset, int length) throws MalformedException;

    ViewCodec views();

    <T> T decode(Class<T> type, byte[] bytes, int offset, int length) throws MalformedException;

    /** A body that decodes as this type, as JSON for people to read. */
    String toJson(Class<?> type, byte[] bytes, int offset, int length);

    /**
     * The body that a client would send for this JSON.
     *
     * @throws IllegalArgumentException if it has none
     */
    byte[] fromJson(Class<?> type, String json);

    /** JSON with every field of the type at its zero value. */
    String blankJson(Class<?> type);

    /** The {@link MessageHash} of these messages. */
    String hashOf(List<Class<?>> types);

    /** Does the slow part of a class's first use, so that no tick has to. Any thread may call it. */
    void prepare(Class<?> type);
}
