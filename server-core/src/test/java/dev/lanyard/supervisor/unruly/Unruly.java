package dev.lanyard.supervisor.unruly;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnLeave;
import dev.lanyard.api.Player;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.Semaphore;

/** A game that misbehaves on request. It cannot be recovered, since its handler starts a thread and writes to a file. */
public final class Unruly implements Controller {
    public static final int HUGE_LINE = 1 << 20;

    @Message(10)
    record Order(String what, int count) {}

    @Message(11)
    record Done(String what) {}

    @OnLeave
    void leave(Player player, Game game) {
        game.log().info("Saved " + player.name());
    }

    @Handle
    void obey(Player player, Order order, Game game) throws IOException {
        switch (order.what()) {
            case "spin" -> spinForEver();
            case "hook" -> Runtime.getRuntime().addShutdownHook(new Thread(Unruly::blockForEver, "stubborn"));
            case "exit" -> {
                System.out.print("last words");
                System.exit(order.count());
            }
            case "flood" -> {
                for (int i = 0; i < order.count(); i++) {
                    game.log().info("flood " + i + " " + "x".repeat(100));
                }
            }
            case "huge" -> System.out.println("huge " + "y".repeat(HUGE_LINE));
            case "print" -> {
                System.out.println("to out 가😀");
                System.err.println("to err");
                game.log().debug("in detail " + order.count());
                game.log().warn("red \033[31m\nforged");
                new FileOutputStream(java.io.FileDescriptor.out)
                        .write("from native code\n".getBytes(StandardCharsets.UTF_8));
                new Thread(Unruly::fail, "doomed").start();
            }
            default -> {}
        }
        player.send(new Done(order.what()));
    }

    private static void spinForEver() {
        while (true) {
            Thread.onSpinWait();
        }
    }

    private static void blockForEver() {
        new Semaphore(0).acquireUninterruptibly();
    }

    private static void fail() {
        throw new IllegalStateException("uncaught");
    }
}
