package dev.lanyard.game.connector;

import dev.lanyard.link.control.ToChild;

/** Makes the game's links to gateways, on loopback or over Redis. */
public interface GatewayConnector {
    /** Any thread: the supervisor has started a gateway, which only a local link needs to be told. */
    default void found(ToChild.Connect gateway) {}

    /** Waits until gateways can be reached. */
    void connect();

    /**
     * Hands what they send to the decoder from now on, and stops the decoder when nothing more will come.
     *
     * @param world what the gateways are told; 0 if the game cannot tell which requests it has applied
     */
    void start(LinkDecoder decoder, long world);

    /** Any thread: the supervisor wants the game to stop. */
    void finish();

    /** Ends every link, behind what has been written to it. */
    void close();
}
