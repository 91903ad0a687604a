package dev.lanyard.examples.chat;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Filter;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Player;
import java.util.List;
import java.util.Optional;

/** Talking, whispering and asking who is there. */
public final class ChatRoom implements Controller {
    static final int BAD_TEXT = 2010;
    static final int NOT_ONLINE = 2011;

    private static final int MAX_TEXT = 2000;
    private static final int MAX_LISTED = 1000;

    @Filter
    void checkSay(Player player, Say say) {
        check(player, say.getText());
    }

    @Filter
    void checkWhisper(Player player, Whisper whisper) {
        check(player, whisper.getText());
    }

    private static void check(Player player, String text) {
        if (text.isBlank() || text.codePointCount(0, text.length()) > MAX_TEXT) {
            player.refuse(BAD_TEXT, "A line has 1 to " + MAX_TEXT + " characters.");
        }
    }

    @Handle
    void say(Player player, Say say, Speaker speaker, Game game) {
        speaker.lines++;
        game.everyone()
                .send(Said.newBuilder()
                        .setText(say.getText())
                        .setFrom(player.name())
                        .setCharacter(player.character())
                        .build());
    }

    @Handle
    void whisper(Player player, Whisper whisper, Game game) {
        Optional<Player> listener = game.player(whisper.getTo()).filter(Player::isConnected);
        if (listener.isEmpty()) {
            player.refuse(NOT_ONLINE, "Nobody of that name is online.");
            return;
        }
        game.to(List.of(player, listener.get()))
                .send(Whispered.newBuilder()
                        .setText(whisper.getText())
                        .setFrom(player.name())
                        .setTo(listener.get().name())
                        .build());
    }

    @Handle
    void who(Player player, Who who, Game game) {
        List<Player> players = game.players();
        player.send(Online.newBuilder()
                .setTotal(players.size())
                .addAllMembers(players.stream()
                        .limit(MAX_LISTED)
                        .map(ChatRoom::describe)
                        .toList())
                .build());
    }

    private static Member describe(Player player) {
        return Member.newBuilder()
                .setName(player.name())
                .setCharacter(player.character())
                .setLines(player.state(Speaker.class).lines)
                .build();
    }
}
