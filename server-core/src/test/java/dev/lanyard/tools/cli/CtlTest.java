package dev.lanyard.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.Command;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CtlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            stop                 | Stop[]
            stop anyway          | Anyway[command=Stop[]]
            restart              | Restart[all=false, keep=false]
            restart keep         | Restart[all=false, keep=true]
            restart all keep     | Restart[all=true, keep=true]
            restart all anyway   | Anyway[command=Restart[all=true, keep=false]]
            restore x anyway     | Anyway[command=Restore[backup=x]]
            kick ann too good    | Kick[name=ann, reason=too good]
            ban-address 10.0.0.1 | AddBan[target=10.0.0.1, address=true, reason=]
            say go on anyway     | Say[name=null, text=go on anyway]
            tell ann hi there    | Say[name=ann, text=hi there]
            lag-all cut 2        | Outage[name=null, cut=true, millis=2000]
            send ann 7 { }       | SendAs[player=ann, id=7, json={ }]
            bots 0               | RemoveBots[]
            bug                  | MarkBug[note=, file=null]
            give ann 3           | Run[name=give, arguments=[ann, 3]]
            run reset hard       | Run[name=reset, arguments=[hard]]
            """)
    void wordsBecomeACommand(String words, String command) {
        assertThat(parse(words)).hasToString(command);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            start anyway   | lanyard ctl start
            restart some   | lanyard ctl restart [all] [keep] [anyway]
            restore anyway | lanyard ctl restore NAME [anyway]
            tell ann       | lanyard ctl tell NAME TEXT
            send ann x {}  | lanyard ctl send NAME ID JSON
            bots many      | lanyard ctl bots N
            traffic a b    | lanyard ctl traffic [NAME]
            lag ann slow   | does not describe a network
            """)
    void wrongArgumentsAreAnsweredWithTheRightOnes(String words, String message) {
        assertThatThrownBy(() -> parse(words)).hasMessageContaining(message);
    }

    @Test
    void everySubcommandHasAWordForEachParameterAndIsInTheHelpAndTheManual() throws IOException {
        String manual = Files.readString(Path.of(System.getProperty("lanyard.root"), "docs/command-line.md"));
        String help = Main.commandLine("ctl").getSubcommands().get("ctl").getUsageMessage();
        assertThat(CtlSyntax.byName()).isNotEmpty().allSatisfy((name, syntax) -> {
            assertThat(syntax.usage().replace(" [anyway]", "").split(" ", -1))
                    .hasSize(1 + syntax.factory().getParameterCount());
            assertThat(help).contains("  " + syntax.usage());
            assertThat(manual).containsPattern("`" + name + "[ `]");
        });
    }

    private static Command parse(String words) {
        return CtlCommand.parse(List.of(words.split(" ", -1)));
    }
}
