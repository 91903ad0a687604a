package dev.lanyard.engine.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Admin;
import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Message;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.fixtures.parlour.binary.Messages.Board;
import dev.lanyard.testkit.TestGame;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A number reaches the game as it was written, or is refused with its field's name. */
@SuppressWarnings("ArrayRecordComponent")
class ExactNumbersTest {
    private static final JsonCodec CODEC = new JsonCodec();

    enum Team {
        RED,
        BLUE
    }

    record Cell(byte x) {}

    static final class Plain {
        short life;
    }

    @Message(7)
    record Numbers(
            byte tiny,
            short small,
            int count,
            long large,
            float single,
            double real,
            boolean flag,
            char letter,
            Team team,
            BigInteger huge,
            @Nullable Byte boxed,
            byte[] bytes,
            int[][] table,
            float[] singles,
            boolean[] flags,
            List<Cell> cells,
            Map<Byte, Integer> byByte,
            Map<Float, Integer> byFloat,
            Map<Cell, Integer> byCell,
            Map<Team, Integer> byTeam,
            @Nullable Plain plain) {}

    private static Numbers decode(String field, String value) throws MalformedException {
        byte[] json = ("{\"" + field + "\":" + value + "}").getBytes(UTF_8);
        return CODEC.decode(Numbers.class, json, 0, json.length);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tiny    | 200                   | tiny        | 200 is outside the range of byte, -128 to 127.
            tiny    | "200"                 | tiny        | outside the range
            boxed   | 128                   | boxed       | outside the range
            small   | 32768                 | small       | outside the range
            count   | 1.9                   | count       | 1.9 is not a whole number.
            count   | "1.9"                 | count       | not a whole number
            count   | 1e-400                | count       | not a whole number
            count   | 1e-999999999          | count       | not a whole number
            count   | 1e999999999           | count       | 2^53
            count   | 2147483648            | count       | outside the range
            count   | 3e9                   | count       | outside the range
            count   | NaN                   | count       | not a finite number
            count   | "Infinity"            | count       | not a finite number
            count   | ""                    | count       | An empty string
            count   | true                  | count       | not a finite number
            count   | [1]                   | count       | Array
            large   | 9223372036854775808   | large       | outside the range
            large   | 1.2345678901234568e18 | large       | may have been rounded
            large   | 9007199254740992.0    | large       | may have been rounded
            huge    | 0.5                   | huge        | not a whole number
            single  | 1e39                  | single      | outside the range of float
            single  | "1e39"                | single      | outside the range of float
            single  | 1000000000000000000000000000000000000000 | single | outside the range of float
            real    | -1e309                | real        | outside the range of double
            real    | "1d"                  | real        | not a finite number
            flag    | 37                    | flag        | neither true nor false
            letter  | 5                     | letter      | not in quotes
            team    | 1                     | team        | 1 is not one of the names [RED, BLUE]
            team    | "1"                   | team        | not one of the names
            bytes   | [1,200]               | bytes[1]    | outside the range
            table   | [[],[1,1.5]]          | table[1][1] | not a whole number
            singles | [1e39]                | singles[0]  | outside the range
            singles | [null]                | singles[0]  | null is not a finite number
            flags   | [2]                   | flags[0]    | neither
            cells   | [{"x":255}]           | cells[0].x  | outside the range
            byByte  | {"200":1}             | byByte      | The key 200 is outside
            byByte  | {"1":0.5}             | byByte.1    | not a whole number
            byFloat | {"1e39":1}            | byFloat     | outside the range
            byCell  | {"{\\"x\\":200}":1}   | byCell.x    | outside the range
            byTeam  | {"1":1}               | byTeam      | not one of the names
            plain   | {"life":1.5}          | plain.life  | not a whole number
            """)
    void aValueThatWouldChangeIsRefused(String field, String value, String path, String why) {
        assertThatThrownBy(() -> decode(field, value))
                .isInstanceOf(MalformedException.class)
                .hasMessageStartingWith("Field " + path + " is wrong: ")
                .hasMessageContaining(why);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            tiny    | -128                   | -128
            count   | 3.0                    | 3
            count   | 1e3                    | 1000
            count   | -0.0                   | 0
            count   | "12"                   | 12
            count   | null                   | 0
            boxed   | null                   | null
            large   | -9223372036854775808   | -9223372036854775808
            large   | "9007199254740993"     | 9007199254740993
            large   | 9007199254740991.0     | 9007199254740991
            huge    | 18446744073709551617   | 18446744073709551617
            single  | 0.1                    | 0.1
            single  | 3.4028235e38           | 3.4028235E38
            single  | 1e-60                  | 0.0
            single  | NaN                    | "NaN"
            single  | -INF                   | "-Infinity"
            real    | "-Infinity"            | "-Infinity"
            real    | 7                      | 7.0
            flag    | 1                      | true
            flag    | "false"                | false
            letter  | "5"                    | "5"
            bytes   | "AP8="                 | "AP8="
            bytes   | [0,-1]                 | "AP8="
            table   | [[1.0],[]]             | [[1],[]]
            singles | ["NaN",2]              | ["NaN",2.0]
            byByte  | {"-5":1}               | {"-5":1}
            """)
    void aValueThatFitsArrivesHoweverItIsSpelled(String field, String value, String arrived) throws MalformedException {
        assertThat(new String(CODEC.encode(decode(field, value)).body(), UTF_8))
                .contains("\"" + field + "\":" + arrived + ",");
    }

    @Test
    void aCallWhoseIdHasAFractionReachesNoHandler() {
        byte[] call = "{\"pid\":-1000,\"request\":{\"pid\":7.5}}".getBytes(UTF_8);

        assertThatThrownBy(() -> CODEC.unwrap(call, 0, call.length)).isInstanceOf(MalformedException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"numbers":[1,1.9]}                             | numbers
            {"focus":{"x":3000000000}}                      | focus.x
            {"queue":[{},{"shape":{"circle":1e39}}]}        | queue.shape.circle
            {"things":{"a":{"id":0.5}}}                     | things.id
            {"title":"t","names":{"9223372036854775808":""}} | names
            """)
    void aTestPlayersProtobufMessageIsRefusedWithItsField(String json, String path) {
        assertThatThrownBy(() -> new ProtobufCodec().fromJson(Board.class, json))
                .hasMessageContaining("Field " + path + " is wrong");
    }

    static final class Gifts implements Controller {
        record Gift(byte count, float weight, Team team, boolean wrapped) {}

        @Admin
        void give(Gift gift, Game game) {
            game.log().info(gift.toString());
        }
    }

    @Test
    void anAdminCommandsWordsAreAsExact() {
        TestGame game = TestGame.of(Gifts.class);

        game.command("give", "100", "0.5", "BLUE", "true");
        assertThat(game.log()).containsExactly("INFO Gift[count=100, weight=0.5, team=BLUE, wrapped=true]");
        assertThatThrownBy(() -> game.command("give", "200", "1", "RED", "true"))
                .hasMessageContainingAll("Field count", "Write: give COUNT");
        assertThatThrownBy(() -> game.command("give", "1", "1e39", "RED", "true"))
                .hasMessageContaining("Field weight");
        assertThatThrownBy(() -> game.command("give", "1", "1", "1", "true")).hasMessageContaining("Field team");
    }
}
