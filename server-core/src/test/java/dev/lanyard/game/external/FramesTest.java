package dev.lanyard.game.external;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.engine.protocol.MalformedException;
import java.util.List;
import org.junit.jupiter.api.Test;

class FramesTest {
    private static String request(int id, String json) throws MalformedException {
        return new String(Frames.request(id, "a\"nn", json.replace('\'', '"').getBytes(UTF_8)), UTF_8)
                .replace('"', '\'');
    }

    private static Frames.Response response(String data) throws MalformedException {
        return Frames.response(
                ("{\"user_list\":[\"ann\"],\"response_data\":" + new TextNode(data) + "}").getBytes(UTF_8));
    }

    @Test
    void aRequestCannotClaimAnotherNameOrIdInAnySpelling() throws MalformedException {
        assertThat(request(3, "{'pid':3,'uid':'bob','UID':'bob','\\u0075id':{},'Pid':1,'pid':1,'to':{'uid':'bob'}}"))
                .isEqualTo("{'pid':3,'uid':'a\\'nn','to':{'uid':'bob'}}");
        assertThat(request(1, "{'loginOrOut':1,'LOGINOROUT':2,'skin':4}"))
                .isEqualTo("{'pid':1,'uid':'a\\'nn','loginOrOut':1,'skin':4}");
    }

    @Test
    void numbersArriveAsTheyWereWrittenAndNaNCannotBreakTheGamesParser() throws MalformedException {
        assertThat(request(3, "{'a':[1.10,1e400,12345678901234567890123,NaN],'b':null}"))
                .endsWith("'a':[1.10,1e400,12345678901234567890123,'NaN'],'b':null}");
    }

    @Test
    void aResponseBecomesOneAsciiFrame() throws MalformedException {
        Frames.Response response = response("{\r\n\r\n\"retCode\": 7, \"pid\": 4, \"text\": \"가\"}");
        assertThat(new String(response.frame().body(), UTF_8))
                .isEqualTo("{\"retCode\":7,\"pid\":4,\"text\":\"\\uAC00\"}");
        assertThat(List.of(response.frame().id(), response.code())).containsExactly(4, 7);
    }

    @Test
    void whatIsNotAFrameIsRefused() {
        for (String data : List.of("", "[]", "{\"a\":", "{\"a\":\"" + "x".repeat(1 << 20) + "\"}")) {
            assertThatThrownBy(() -> response(data)).isInstanceOf(MalformedException.class);
        }
        for (String message : List.of("", "null", "{", "{\"user_list\":[],\"response_data\":{}}")) {
            assertThatThrownBy(() -> Frames.response(message.getBytes(UTF_8))).isInstanceOf(MalformedException.class);
        }
    }
}
