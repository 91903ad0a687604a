package dev.lanyard.harness;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.storage.project.Templates;
import dev.lanyard.supervisor.endpoint.AdminClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A copy of the starter in which talking costs gold that a player may not have. Nothing throws. */
public final class PlantedBug {
    public static final String GUILTY = "one word too many";

    private static final int SAY = 10;
    private static final int SAID = 11;
    private static final String PLANTED = """
                @PlayerState
                static final class Purse {
                    int gold = 10;
                }

                record Later() {}

                @OnJoin
                void join(Game game) {
                    game.after(java.time.Duration.ofMinutes(2), new Later());
                }

                @OnEvent
                void later(Later later) {}

                @Handle
                void say(Say say, Player player, Game game, Purse purse) {
                    purse.gold -= say.text().length();
            """;

    public final Path game;
    public final Path source;

    public PlantedBug(Path folder) throws IOException {
        game = Templates.create(folder, Templates.DEFAULT).root();
        source = game.resolve("src/main/java/mygame/MyGame.java");
        edit("    @Handle\n    void say(Say say, Player player, Game game) {\n", PLANTED);
    }

    /** Takes ann's gold from 10 to 8 to -9, then lets two minutes pass and reloads code that has the bug no more. */
    public void play(WireClient ann, AdminClient server) throws IOException {
        say(ann, "hi");
        say(ann, GUILTY);
        // Nothing ticks, so a step goes on to the timer.
        assertThat(server.execute(new Command.Step()).ok()).isTrue();
        server.execute(new Command.Resume());
        edit("say.text().length()", "0");
        ServeProcess.patiently().until(() -> server.status().debugging().reloads() == 1);
        say(ann, "where is my gold?");
    }

    public void edit(String before, String after) throws IOException {
        String text = Files.readString(source).replace("\r\n", "\n");
        assertThat(text).contains(before);
        Files.writeString(source, text.replace(before, after));
    }

    public static void say(WireClient player, String text) {
        player.send(SAY, "text", text);
        player.next(SAID);
    }
}
