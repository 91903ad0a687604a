package dev.lanyard.game.accounts;

import static dev.lanyard.fixtures.bank.Bank.EARN;
import static dev.lanyard.fixtures.bank.Bank.LOOK;
import static dev.lanyard.fixtures.bank.Bank.PAY;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.fixtures.bank.Bank;
import dev.lanyard.harness.Certificates;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutsidersIT {
    private static JsonNode register(WireClient client, String name) {
        return client.login(name, "register", true, "password", "secret");
    }

    @Test
    void aPageOfTheInternetCanMakeItsOwnSavesAnAccountsButNotAnAbsentGuests(@TempDir Path files) throws Exception {
        SSLContext trust = Certificates.trusting(Certificates.make(files));
        Dialect wss = Dialect.JSON.overWebSocket().overTls(trust);
        try (ServeProcess server = ServeProcess.of(Bank.class)
                        .set("tls.certificate", files.resolve("cert.pem"))
                        .set("tls.key", files.resolve("key.pem"))
                        .set("login.guestsFromInternet", true)
                        .set("login.registerFromInternet", true)
                        .start();
                WireClient local = new WireClient(server.port(), wss, "Origin: http://localhost:5173");
                WireClient outsider = new WireClient(server.port(), wss, "Origin: https://example.com")) {
            local.loginAs("ann").call(EARN, "gold", 900);
            local.call(1, "uid", "ann", "loginOrOut", 2);

            assertThat(register(outsider, "ann").get("reason").asText()).contains("saved data", "login.origins");
            assertThat(register(outsider.loginAs("ann"), "ann").get("reason").asText())
                    .contains("saved data");
            outsider.call(1, "uid", "ann", "loginOrOut", 2);

            assertThat(register(local, "ann").get("retCode").asInt()).isZero();
            outsider.loginAs("bob").call(PAY, "to", "ann");
            assertThat(register(outsider, "bob").get("retCode").asInt()).isZero();
            assertThat(local.call(LOOK).get("gold").asInt()).isEqualTo(1001);
        }
    }
}
