package dev.lanyard.examples.chat;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import org.junit.jupiter.api.Test;

/** The chat on a real server. */
class ServedChatIT {
    @Test
    void aTcpClientAWebSocketClientAndBotsShareOneConversation() {
        Dialect tcp = Dialect.protobuf(ChatProto.getDescriptor());
        try (ServeProcess server = ServeProcess.of(ChatRoom.class)
                        .set("login.joinPassword", "open sesame")
                        .start();
                WireClient ann = tcp.connect(server.port());
                WireClient bob = tcp.overWebSocket().connect(server.port())) {
            assertThat(ann.login("ann", "password", "open sesame")
                            .get("retCode")
                            .asInt())
                    .isZero();
            assertThat(bob.login("bob", "password", "his own", "register", true, "joinPassword", "open sesame")
                            .get("retCode")
                            .asInt())
                    .isZero();
            bob.call(-2, "create", "Knight");

            ann.send(Say.newBuilder().setText("hello 世界").build());
            assertThat(bob.next(Said.class).getText()).isEqualTo("hello 世界");
            assertThat(ann.next(Said.class).getFrom()).isEqualTo("ann");
            bob.send(Say.newBuilder().setText("hi").build());
            assertThat(ann.next(Said.class))
                    .isEqualTo(Said.newBuilder()
                            .setText("hi")
                            .setFrom("bob")
                            .setCharacter("Knight")
                            .build());

            server.execute(new Command.Restart(false));
            ann.send(Who.getDefaultInstance());
            assertThat(ann.next(Online.class).getMembersList())
                    .extracting(Member::getLines)
                    .startsWith(1L);

            assertThat(server.execute(new Command.Reload()).ok()).isTrue();
            server.execute(new Command.Watch(TrafficFilter.ALL));
            assertThat(server.execute(new Command.SendAs("tester", 0x10000000, "{\"text\":\"testing\"}"))
                            .ok())
                    .isTrue();
            assertThat(ann.next(Said.class).getFrom()).isEqualTo("tester");
            assertThat(((Detail.Exchanges) server.execute(new Command.Watch(TrafficFilter.ALL))
                                    .detail())
                            .exchanges())
                    .extracting(Exchange::json)
                    .containsExactly(
                            "{\"text\":\"testing\"}",
                            "{\"text\":\"testing\",\"from\":\"tester\",\"character\":\"tester\"}");
            String recording = server.data().resolve("chat.lanyard").toString();
            server.execute(new Command.MarkBug("", recording));
            assertThat(server.lanyard("replay", recording).out()).contains("The output is the same", "gave 1 messages");

            server.execute(new Command.AddBots(3));
            assertThat(ann.next(Said.class).getFrom()).startsWith("bot-");
        }
    }
}
