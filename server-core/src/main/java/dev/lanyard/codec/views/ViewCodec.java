package dev.lanyard.codec.views;

import dev.lanyard.protocol.Frame;
import org.jspecify.annotations.Nullable;

/** A game's views in one protocol. It belongs to the thread that encodes. */
public interface ViewCodec {
    /** A view as it was at one moment. It never changes. */
    interface Picture {}

    /**
     * Takes a picture of a message, sharing what it can with an earlier one.
     *
     * @throws IllegalArgumentException if it holds something that clients cannot have
     */
    Picture take(Object message, @Nullable Picture earlier);

    Frame whole(int view, Picture picture);

    /** What turns one picture into the other; null if they are the same. */
    @Nullable
    Frame patch(int view, Picture before, Picture after);

    /** One of the {@code count} pieces of an update that is too large for one message. */
    Frame part(int view, int index, int count, byte[] piece);

    /** Says that the player does not have this view. */
    Frame gone(int view);

    /** The id of the view that an update is about; 0 if the body is not an update. Any thread may call it. */
    int viewIn(byte[] update);

    /** The body of the message that the picture shows. */
    byte[] body(Picture picture);
}
