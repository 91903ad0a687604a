package dev.lanyard.examples.chat;

import dev.lanyard.api.Bot;
import dev.lanyard.api.BotClient;
import java.time.Duration;
import java.util.List;

/** Makes small talk, and now and then looks who is there and whispers to one of them. */
public final class ChatBot implements Bot {
    private static final List<String> LINES =
            List.of("Hello!", "Anyone up for a match?", "Good game.", "Back in a minute.", "你好");

    @Override
    public void start(BotClient client) {
        client.every(
                Duration.ofSeconds(3),
                () -> client.send(Say.newBuilder().setText(pick(client, LINES)).build()));
        client.every(Duration.ofSeconds(5), () -> client.request(Who.getDefaultInstance()));
        client.on(
                Online.class,
                online -> client.send(Whisper.newBuilder()
                        .setTo(pick(client, online.getMembersList()).getName())
                        .setText(pick(client, LINES))
                        .build()));
    }

    private static <T> T pick(BotClient client, List<T> choices) {
        return choices.get(client.random().nextInt(choices.size()));
    }
}
