package dev.lanyard.game.admin;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Backup;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.estate.Estate;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SaveCommandsIT {
    private static ServeProcess server;

    @BeforeAll
    static void start() {
        server = ServeProcess.of(Estate.class).start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void anAbsentPlayerIsFoundEditedAndDeletedAfterABackup() {
        try (WireClient zoe = WireClient.loggedIn(server.port(), "Zoë")) {
            earn(zoe, 7654);
        }
        ServeProcess.patiently()
                .until(
                        () -> find("ZOË"),
                        found -> found.size() == 1 && !found.get(0).playing());
        assertThat(find("7654")).extracting(Detail.FoundSave::name).containsExactly("Players/Zoë");
        assertThat(find("%")).isEmpty();
        assertThat(edit("zoë", "7654", "1, \"glod\": 2").text()).contains("no place for glod");
        assertThat(edit("zoë", "7654", "3").ok()).isTrue();
        assertThat(edit("zoë", "3", "4").ok()).isTrue();
        assertThat(((Detail.Backups) server.execute(new Command.ListBackups()).detail()).backups())
                .extracting(Backup::name)
                .anyMatch(name -> name.endsWith("before-edit"));
        try (WireClient zoe = WireClient.loggedIn(server.port(), "Zoë")) {
            assertThat(earn(zoe, 0).get("gold").asInt()).isEqualTo(4);
            assertThat(delete("zoë").text()).contains("being played");
        }
        ServeProcess.patiently().until(() -> delete("zoë").ok());
        assertThat(find("zoë")).isEmpty();
        try (WireClient zoe = WireClient.loggedIn(server.port(), "Zoë")) {
            assertThat(earn(zoe, 0).get("gold").asInt()).isZero();
        }
    }

    @Test
    void anEditInPlayOverwritesNoChangeUnseenAndOutlivesACrash(@TempDir Path folder) throws IOException {
        try (WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            earn(ann, 111);
            Path file = folder.resolve("ann.json");
            Files.writeString(
                    file, server.lanyard("ctl", "save-show", "ann").out().replace(": 111", ": 500"));
            earn(ann, 1);
            Lanyard.Result stale = server.lanyard("ctl", "save-edit", "ann", file.toString());
            assertThat(stale.err()).contains("has changed since it was read", "anyway");
            assertThat(server.lanyard("ctl", "save-edit", "ann", file.toString(), "anyway")
                            .status())
                    .isZero();
            assertThat(edit("Game/Market", "10", "25").ok()).isTrue();
            int calls = earn(ann, 1).get("calls").asInt();

            server.killAndAwaitRestart(Role.GAME);
            JsonNode after = earn(ann, 0);
            assertThat(after.get("calls").asInt()).isEqualTo(calls + 1);
            assertThat(after.get("gold").asInt()).isEqualTo(501);
            assertThat(after.get("price").asInt()).isEqualTo(25);
            assertThat(delete("Game/Market").ok()).isTrue();
            assertThat(earn(ann, 0).get("price").asInt()).isEqualTo(10);
        }
    }

    @Test
    void aSavedRoomIsDeletedOnlyWhenItIsEmpty() {
        String farm = find("cows").get(0).name();
        try (WireClient bob = WireClient.loggedIn(server.port(), "bob")) {
            bob.send(Estate.ENTER);
            bob.next(Estate.ENTER);
            assertThat(edit(farm, "2", "9").ok()).isTrue();
            assertThat(find("cows").get(0).excerpt()).contains("9");
            assertThat(delete(farm).text()).contains("Players are in that room");
        }
        ServeProcess.patiently().until(() -> delete(farm).ok());
        assertThat(find("Rooms/")).isEmpty();
    }

    private static JsonNode earn(WireClient player, long gold) {
        player.send(Estate.EARN, "gold", gold);
        return player.next(Estate.EARNED);
    }

    private static List<Detail.FoundSave> find(String text) {
        Reply reply = server.execute(new Command.FindSaves(text));
        assertThat(reply.ok()).as(reply.text()).isTrue();
        return ((Detail.FoundSaves) reply.detail()).saves();
    }

    private static Reply edit(String name, String from, String to) {
        Detail.SaveText save =
                (Detail.SaveText) server.execute(new Command.ReadSave(name)).detail();
        return server.execute(new Command.EditSave(name, save.json().replace(from, to), save.version()));
    }

    private static Reply delete(String name) {
        return server.execute(new Command.DeleteSave(name, null));
    }
}
