package dev.lanyard.gateway.web;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.handler.codec.http.DefaultHttpHeaders;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageOriginsTest {
    private final PageOrigins origins = new PageOrigins();

    private String siteOf(String origin, String host, String... certified) {
        return origins.siteOf(new DefaultHttpHeaders().set("Origin", origin).set("Host", host), List.of(certified));
    }

    @Test
    void aClientThatNamesNoOriginIsNoPage() {
        assertThat(origins.siteOf(new DefaultHttpHeaders(), List.of())).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "http://localhost:5173", "http://game.localhost", "http://127.0.0.1:19621", "http://[::1]:8000",
                "http://0.0.0.0:8000", "http://192.168.1.20:19621", "https://10.0.0.5", "http://100.101.102.103",
                "http://[fd00::5]", "http://ANNS-PC:19621", "http://anns-mac.local:19621", "http://anns-mac.local.",
                "http://build.home.arpa", "http://nas.lan", "file://", "capacitor://localhost"
            })
    void pagesOfThisMachineAndItsNeighboursAreLocal(String origin) {
        assertThat(siteOf(origin, "192.168.1.20:19621")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "https://example.com",
                "http://203.0.113.9",
                "http://[2001:db8::1]",
                "null",
                "http://localhost.example.com",
                "http://127.0.0.1.example.com",
                "http://example.notlocal",
                "http://localhost@example.com",
                "http://ai.",
                "ipfs://bafybeigdyrzt",
                "nonsense"
            })
    void allOthersAreOfTheInternet(String origin) {
        assertThat(siteOf(origin, "192.168.1.20:19621")).isEqualTo(origin);
    }

    @Test
    void aNameThatLeadsToThisServerIsItsOwnOnlyIfItsCertificateSaysSo() {
        String host = "play.example.com:19621";
        assertThat(siteOf("http://" + host, host)).isNotEmpty();
        assertThat(siteOf("https://" + host, host, "other.example.com")).isNotEmpty();
        assertThat(siteOf("https://" + host, host, "*.com")).isNotEmpty();
        assertThat(siteOf("https://blog.example.com", host, "*.example.com")).isNotEmpty();

        assertThat(siteOf("https://" + host, host, "play.example.com")).isEmpty();
        assertThat(siteOf("https://" + host, host, "*.example.com")).isEmpty();
    }

    @Test
    void anOriginIsShortAndPrintableByTheTimeThatItIsQuoted() {
        assertThat(siteOf("http://a\tb\u009b.com", "x")).isEqualTo("http://a?b?.com");
        assertThat(siteOf("http://" + "a".repeat(9000), "x")).isEqualTo("one of 9007 characters");
    }
}
