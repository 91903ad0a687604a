package dev.lanyard.game.accounts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.engine.protocol.Login;
import dev.lanyard.link.frames.Origin;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.Store;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The rules that depend on the time or on where a login comes from, against a real database. */
class AuthenticatorTest {
    private static final Origin LAN = new Origin("192.168.1.7", true, false);
    private static final Origin INTERNET = new Origin("203.0.113.9", false, false);
    private static final Origin INTERNET_TLS = new Origin("203.0.113.9", false, true);

    private Instant now = Instant.EPOCH;
    private Store store;
    private Authenticator authenticator;

    @BeforeEach
    void registerAnn(@TempDir Path folder) {
        store = new Store(folder, Settings.DEFAULTS, () -> now);
        configure(Settings.DEFAULTS);
        Claim claim = new Claim(new Login("ann", "secret", "", true, false, "", false), LAN, false, false);
        authenticator
                .admit(claim, authenticator.identify(claim).join(), "her token", 1000)
                .join();
    }

    @AfterEach
    void close() {
        store.close();
    }

    private void configure(Settings settings) {
        authenticator = new Authenticator(settings, store, () -> now);
    }

    private String verdict(String name, String password, String token, String joinPassword, Origin origin) {
        return verdict(
                new Claim(new Login(name, password, token, false, false, joinPassword, false), origin, false, false));
    }

    private String registration(String name, Origin origin) {
        return verdict(new Claim(new Login(name, "secret", "", true, false, "", false), origin, false, false));
    }

    private static Origin page(String site) {
        return new Origin("192.168.1.7", true, false, site);
    }

    private String verdict(Claim claim) {
        return authenticator
                .identify(claim)
                .handle((identity, failure) -> identity != null
                        ? identity.toString()
                        : failure.getCause().getMessage())
                .join();
    }

    @Test
    void aPasswordIsStoredAsArgon2idThatOtherImplementationsAgreeOn() {
        assertThat(store.accounts.passwordOf("ann").orElseThrow()).startsWith("$argon2id$v=19$m=19456,t=2,p=1$");
        // A test vector of the reference implementation.
        assertThat(new Passwords()
                        .matches(
                                "password",
                                "$argon2id$v=19$m=256,t=2,p=1$c29tZXNhbHQ$nf65EOgLrQMR/uIPnA4rEsF5h7TKyQwu9U1bMCHGi/4"))
                .isTrue();
    }

    @Test
    void aTokenExpires() {
        assertThat(verdict("ann", "", "her token", "", LAN)).isEqualTo("an account");
        now = now.plusSeconds(1);
        assertThat(verdict("ann", "", "her token", "", LAN)).contains("expired");
    }

    @Test
    void theInternetGetsInOnlyWithAnAccountOverTls() {
        assertThat(verdict("bob", "", "", "", INTERNET_TLS)).contains("login.guestsFromInternet");
        assertThat(verdict("ann", "secret", "", "", INTERNET)).contains("TLS");
        assertThat(verdict("ann", "", "her token", "", INTERNET)).contains("TLS");
        assertThat(verdict("ann", "secret", "", "", INTERNET_TLS)).isEqualTo("an account");
        configure(Settings.DEFAULTS.with(Keys.PUBLIC_GUESTS, true));
        assertThat(verdict("bob", "", "", "", INTERNET)).isEqualTo("a guest");
    }

    @Test
    void theInternetRegistersOnlyIfAllowedAndNeverANameWithAGuestsSaves() {
        store.saves.add(List.of(new Save("Cat", "Cat", "{}", null)));
        configure(Settings.DEFAULTS.with(Keys.PUBLIC_GUESTS, true));
        assertThat(registration("bob", INTERNET_TLS)).contains("login.registerFromInternet");

        configure(Settings.DEFAULTS.with(Keys.PUBLIC_REGISTRATION, true));
        assertThat(registration("bob", INTERNET)).contains("TLS");
        assertThat(registration("bob", INTERNET_TLS)).isEqualTo("an account");
        assertThat(registration("CAT", INTERNET_TLS)).contains("A guest has saved data");
        assertThat(registration("cat", LAN)).isEqualTo("an account");
    }

    @Test
    void aPageOfAnUnlistedSiteIsTreatedAsTheInternetAndToldTheKey() {
        Origin site = page("https://example.com");
        assertThat(List.of(
                        verdict("bob", "", "", "", site),
                        verdict("ann", "secret", "", "", site),
                        registration("bob", site)))
                .allSatisfy(refusal -> assertThat(refusal).contains("https://example.com", "login.origins"));
    }

    @Test
    void aListedSitesPageIsAsLocalAsItsBrowser() {
        configure(Settings.DEFAULTS.with(Keys.ORIGINS, "HTTPS://Example.com:443/, https://*.example.org null"));
        assertThat(List.of("https://example.com", "https://a.b.example.org", "null"))
                .allMatch(site -> verdict("bob", "", "", "", page(site)).equals("a guest"));
        assertThat(List.of(
                        "http://example.com",
                        "https://example.com:8443",
                        "https://badexample.org",
                        "https://a.example.org.net"))
                .allMatch(site -> verdict("bob", "", "", "", page(site)).contains("login.origins"));
        assertThat(verdict("bob", "", "", "", new Origin("203.0.113.9", false, true, "https://example.com")))
                .contains("login.guestsFromInternet");
        assertThatThrownBy(() -> Settings.DEFAULTS.with(Keys.ORIGINS, "https://example.com/game"))
                .hasMessageContaining("origins without a path");
    }

    @Test
    void everyoneNeedsTheJoinPasswordAndItProvesNoIdentity() {
        configure(Settings.DEFAULTS.with(Keys.JOIN_PASSWORD, "open sesame"));
        assertThat(verdict("bob", "", "", "", LAN)).contains("needs its join password");
        assertThat(verdict("bob", "open barley", "", "", LAN)).contains("join password is wrong");
        assertThat(verdict("bob", "open sesame", "", "", LAN)).isEqualTo("a guest");
        assertThat(verdict("ann", "secret", "", "", LAN)).contains("joinPassword");
        assertThat(verdict("ann", "open sesame", "", "open sesame", LAN)).isEqualTo("The password is wrong.");
        assertThat(verdict("ann", "secret", "", "open sesame", LAN)).isEqualTo("an account");
        assertThatThrownBy(
                        authenticator.identify(new Claim(
                                new Login("bob", "open sesame", "", false, false, "", false), LAN, true, false))::join)
                .hasMessageContaining("already logged in");
    }

    @Test
    void theWaitAfterWrongPasswordsDoublesEndsAndSparesOtherAddresses() {
        for (int guess = 0; guess < 5; guess++) {
            assertThat(verdict("ann", "guess", "", "", LAN)).contains("wrong.");
        }
        assertThat(verdict("ann", "secret", "", "", LAN)).endsWith("in 2 s.");
        assertThat(verdict("ann", "secret", "", "", new Origin("192.168.1.8", true, false)))
                .isEqualTo("an account");
        now = now.plusSeconds(2);
        assertThat(verdict("ann", "guess", "", "", LAN)).contains("wrong.");
        assertThat(verdict("ann", "guess", "", "", LAN)).endsWith("in 4 s.");
        now = now.plusSeconds(4);
        assertThat(verdict("ann", "secret", "", "", LAN)).isEqualTo("an account");
    }
}
