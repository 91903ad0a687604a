package dev.lanyard.tools.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ctl kick                   | 1 | lanyard ctl kick NAME [REASON]
            status --port 1            | 1 | No server is running on port 1.
            serve no-such-game         | 1 | There is no game called no-such-game.
            serve --port 99999         | 1 | network.port must be a whole number from 0 to 65535
            serve --set limits.plyers=1 | 1 | Did you mean limits.players?
            serve --colour             | 2 | See lanyard serve --help.
            --port 1 status            | 2 | The command comes first
            ctl                        | 2 | Missing required parameter
            ctl -- tell -x             | 1 | lanyard ctl tell NAME TEXT
            ctl --data nowhere stop    | 1 | No server is running on the data folder nowhere.
            ctl stop --data nowhere    | 1 | No server is running on the data folder nowhere.
            ctl give tell --port 1     | 1 | No server is running on port 1.
            """)
    void aMistakeGetsOneLineAndAFailingStatus(String words, int status, String message) {
        String[] arguments = words.split(" ", -1);
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Main.commandLine(arguments)
                .setOut(new PrintWriter(out))
                .setErr(new PrintWriter(err))
                .execute(arguments);
        assertThat(err.toString()).contains(message).hasLineCount(1);
        assertThat(out.toString()).isEmpty();
        assertThat(exit).isEqualTo(status);
    }
}
