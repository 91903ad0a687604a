package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.Http;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The same web folder, in a game that is a folder and in one that is a jar. */
@ParameterizedClass
@ValueSource(booleans = {false, true})
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class WebFolderIT {
    private static final byte[] APK = new byte[24 << 20];

    @org.junit.jupiter.params.Parameter
    boolean packed;

    private Path game;
    private Path jar;
    private ServeProcess server;

    @BeforeParameterizedClassInvocation(injectArguments = false)
    void start(@TempDir Path root) throws IOException {
        game = Fixtures.game(Playground.class, root.resolve("game"));
        jar = root.resolve("game.jar");
        new Random(1).nextBytes(APK);
        for (String name : List.of(
                "web/index.html",
                "web/levels/index.html",
                "web/名 +.txt",
                "web/.env",
                "web/.git/config",
                "web/Build/g.wasm.br",
                "web/Build/g.framework.js.gz",
                "web/Build/g.data.gz",
                "web/Build/g.wasm",
                "web/source.tar.gz",
                "secret.txt",
                "web-private/secret.txt")) {
            Files.createDirectories(game.resolve(name).getParent());
            Files.writeString(game.resolve(name), "This is " + name);
        }
        Files.write(game.resolve("web/game.apk"), APK);
        pack();
        server = ServeProcess.of((packed ? jar : game).toString())
                .childOption("-Dio.netty.leakDetection.level=paranoid")
                .start();
    }

    private void pack() throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(jar)));
                Stream<Path> files = Files.walk(game)) {
            zip.setLevel(0);
            for (Path file : files.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                    .toList()) {
                zip.putNextEntry(new ZipEntry(game.relativize(file).toString().replace('\\', '/')));
                Files.copy(file, zip);
            }
        }
    }

    @AfterParameterizedClassInvocation
    void stop() {
        try (ServeProcess stopping = server) {
            assertThat(stopping.output()).doesNotContain("LEAK", "The gateway failed");
        }
    }

    private Http get(String path, String... headers) {
        return Http.get(server.port(), path, headers);
    }

    @Test
    void aFolderShowsItsIndexAndNamesAreDecoded() {
        assertThat(get("/?name=ann").text()).isEqualTo("This is web/index.html");
        assertThat(get("/levels?x=1").headers()).containsEntry("location", "/levels/?x=1");
        assertThat(get("/levels/").text()).isEqualTo("This is web/levels/index.html");
        assertThat(get("/%E5%90%8D%20+.txt").text()).isEqualTo("This is web/名 +.txt");
        assertThat(get("/Build/").status()).isEqualTo(404);
    }

    @ParameterizedTest
    @CsvSource({
        "/index.html, text/html; charset=utf-8,",
        "/Build/g.wasm, application/wasm,",
        "/Build/g.wasm.br, application/wasm, br",
        "/Build/g.framework.js.gz, text/javascript; charset=utf-8, gzip",
        "/Build/g.data.gz, application/octet-stream, gzip",
        "/source.tar.gz, application/octet-stream,",
        "/game.apk, application/vnd.android.package-archive,"
    })
    void aFileHasTheTypeAndEncodingThatUnityAndAndroidNeed(String path, String type, String encoding) {
        Map<String, String> headers = Http.call(server.port(), "HEAD", path).headers();

        assertThat(headers).containsEntry("content-type", type);
        assertThat(headers.get("content-encoding")).isEqualTo(encoding);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/../secret.txt",
                "/%2e%2e/secret.txt",
                "/%2e%2e%2fsecret.txt",
                "/%252e%252e/secret.txt",
                "/..%5csecret.txt",
                "/levels\\..\\..\\secret.txt",
                "/levels/../../web-private/secret.txt",
                "/%c0%ae%c0%ae/secret.txt",
                "../secret.txt",
                "-private/secret.txt",
                "/C:/secret.txt",
                "/index.html::$DATA",
                "/index.html.",
                "/index.html%00",
                "/.env",
                "/%2eenv",
                "/.git/config",
                "//levels",
                "/%2flevels",
                "/%zz"
            })
    void noPathLeadsOutsideTheFolderOrToAHiddenFile(String path) {
        assertThat(get(path).status()).isIn(400, 404);
    }

    @Test
    @org.junit.jupiter.api.condition.DisabledOnOs(
            value = org.junit.jupiter.api.condition.OS.WINDOWS,
            disabledReason = "Making a link takes an administrator")
    void neitherDoesALinkOrAFullPath() throws IOException {
        Files.createSymbolicLink(game.resolve("web/out"), game);
        Files.createSymbolicLink(game.resolve("web/shown"), game.resolve("web/.env"));

        assertThat(get("/out/secret.txt").status()).isEqualTo(404);
        assertThat(get("/shown").status()).isEqualTo(404);
        assertThat(get("/" + game.resolve("secret.txt").toUri().getRawPath()).status())
                .isEqualTo(404);
    }

    @Test
    void anUnchangedFileIsNotSentAgainAndAChangedOneIs() throws IOException {
        Map<String, String> first = get("/Build/g.wasm").headers();
        String sameTag = "If-None-Match: " + first.get("etag");

        assertThat(first).containsEntry("cache-control", "no-cache");
        assertThat(get("/Build/g.wasm", sameTag).status()).isEqualTo(304);
        assertThat(get("/Build/g.wasm", "If-Modified-Since: " + first.get("last-modified"))
                        .status())
                .isEqualTo(304);

        Files.writeString(game.resolve("web/Build/g.wasm"), "THIS IS web/Build/g.wasm");
        pack();

        assertThat(get("/Build/g.wasm", sameTag).text()).startsWith("THIS");
    }

    @Test
    void aDownloadCanBeResumed() {
        Http middle = get("/game.apk", "Range: bytes=20000000-20099999");

        assertThat(middle.status()).isEqualTo(206);
        assertThat(middle.headers()).containsEntry("content-range", "bytes 20000000-20099999/" + APK.length);
        assertThat(middle.body()).isEqualTo(Arrays.copyOfRange(APK, 20_000_000, 20_100_000));
        assertThat(get("/index.html", "Range: bytes=8-").text()).isEqualTo("web/index.html");
        assertThat(get("/index.html", "Range: bytes=-4").text()).isEqualTo("html");
        assertThat(get("/index.html", "Range: bytes=99-").status()).isEqualTo(416);
        assertThat(get("/index.html", "Range: bytes=8-", "If-Range: \"older\"").status())
                .isEqualTo(200);
    }

    @Test
    void aStalledDownloadHoldsUpNoPlayerAndIsNoPlayer() throws IOException {
        try (Socket browser = Http.connect(server.port())) {
            browser.getOutputStream()
                    .write((Http.request("GET", "/game.apk")
                                    + Http.request("HEAD", "/game.apk")
                                    + Http.request("GET", "/"))
                            .getBytes(UTF_8));
            InputStream in = new BufferedInputStream(browser.getInputStream());
            Http.read(in, false);

            try (WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
                assertThat(ann.call(ECHO, "n", 1).get("n").asInt()).isEqualTo(1);
                assertThat(server.status().players())
                        .extracting(PlayerStatus::name)
                        .containsExactly("ann");
                assertThat(server.status().disconnects()).isEmpty();
            }

            assertThat(Arrays.mismatch(in.readNBytes(APK.length), APK)).isEqualTo(-1);
            assertThat(Http.read(in, false).headers()).containsEntry("content-length", "" + APK.length);
            assertThat(Http.read(in, true).text()).isEqualTo("This is web/index.html");
        }
    }

    @Test
    void otherMethodsAndOversizedRequestsAreRefused() {
        assertThat(Http.call(server.port(), "POST", "/").status()).isEqualTo(405);
        assertThat(get("/" + "x".repeat(5000)).text()).contains("4096");
        assertThat(get("/", "Upgrade: websocket").headers()).containsEntry("sec-websocket-version", "13");
    }
}
