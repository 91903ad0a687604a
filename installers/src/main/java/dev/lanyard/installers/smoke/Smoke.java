package dev.lanyard.installers.smoke;

import dev.lanyard.installers.system.Platform;
import dev.lanyard.installers.system.SystemPrograms;
import dev.lanyard.installers.system.Trees;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The smoke test. A failure leaves its folder behind, with each command's output. */
public final class Smoke {
    /** Spaces, and characters that no Western code page has. */
    private static final String AWKWARD = "游戏 服务器";

    private final Path image;
    private final User user;
    private final long started = System.nanoTime();

    private Smoke(Path image, User user) {
        this.image = image;
        this.user = user;
    }

    /** A folder is tested where it is. A package is unpacked under an awkward name, and made read-only. */
    public static void test(Path given) throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("lanyard-smoke").toRealPath();
        System.out.println("Testing " + given + " in " + scratch);
        Path image = Files.isDirectory(given) ? given : unpack(given, scratch.resolve(AWKWARD));
        try (User user = new User(image, scratch.resolve("user"))) {
            new Smoke(image, user).run();
        }
        Trees.delete(scratch);
        System.out.println("The smoke test passed.");
    }

    private static Path unpack(Path file, Path folder) throws IOException, InterruptedException {
        Files.createDirectories(folder);
        boolean deb = file.toString().endsWith(".deb");
        if (deb) {
            SystemPrograms.run("dpkg-deb", "--extract", file, folder);
        } else if (file.toString().endsWith(".zip")) {
            try (FileSystem zip = FileSystems.newFileSystem(file)) {
                Trees.copy(zip.getPath("/"), folder);
            }
        } else {
            SystemPrograms.run("tar", "-xzf", file, "-C", folder);
        }
        Trees.setWritable(folder, false);
        return folder.resolve(deb ? "opt" : "").resolve(Platform.current().image);
    }

    private void run() throws IOException, InterruptedException {
        List<String> installed = listing();
        // It makes the class archive while the next steps run.
        Run arena = user.serve("arena");
        play(arena);
        developAGame();
        compileProtobuf();
        stop(Crashes.test(user, this::passed));
        arena.await("make its class archive", () -> hasArchive(user));
        stop(arena);
        usePanel();
        // Read-only does not stop an administrator, so this is checked as well.
        check(listing().equals(installed), "nothing was written in the installation");
    }

    private void play(Run server) throws IOException, InterruptedException {
        try (JsonPlayer ann = new JsonPlayer(server.awaitPort(server.output()), "ann")) {
            ann.send("{'pid':6}");
            ann.expect("'roomId'");
            ann.send("{'pid':3,'moveX':1,'skillId':1}");
            ann.expect("'ballId'");
            passed("both children start, and a player logs in and casts a fireball");
        }
        check(user.serve("arena").awaitExit(1).contains("open twice"), "opening the same game twice says so");
    }

    private void developAGame() throws IOException, InterruptedException {
        Path game = user.folder().resolve(AWKWARD);
        user.lanyard("new", game.toString());
        Run server = user.serve(game.toString());
        try (JsonPlayer ann = new JsonPlayer(server.awaitPort(server.output()), "ann")) {
            ann.send("{'pid':10,'text':'hello'}");
            ann.expect("'text':'hello'");
            passed("a new game compiles and answers");

            Path source = game.resolve("src/main/java/mygame/MyGame.java");
            Files.writeString(source, Files.readString(source).replace("say.text())", "say.text() + \" again\")"));
            control(server, "reload");
            ann.send("{'pid':10,'text':'hello'}");
            ann.expect("'text':'hello again'");
            passed("a reload changes the game under its player");

            stop(server);
            ann.expect("'retCode':9102");
        }
        Path unity =
                Files.createDirectories(user.folder().resolve("unity/Assets")).resolveSibling("");
        Files.createDirectory(unity.resolve("ProjectSettings"));
        user.lanyard("gen", game.toString(), "--unity", unity.toString());
        check(
                Run.text(unity.resolve("Assets/Lanyard/Generated/Messages.cs")).contains("class Said"),
                "gen writes C# into a Unity project");
    }

    private void compileProtobuf() throws IOException, InterruptedException {
        Path game = user.folder().resolve(AWKWARD + " 2");
        user.lanyard("new", game.toString(), "--from", "chat");
        user.lanyard("gen", game.toString());
        check(Run.text(game.resolve("generated/csharp/chat.proto.cs")).contains("class Whisper"), "protoc runs");
    }

    private void usePanel() throws IOException, InterruptedException {
        Path log = user.home().resolve("games/arena/logs/lanyard.log");
        Files.delete(log);

        user.set("LANYARD_JAVA_OPTS", "-Xlog:class+load:file=classes-%p.txt");
        Run panel = user.openPanel("--set", "debug.port=" + freePort());
        panel.awaitPort(log);
        check(
                !Run.text(panel.output()).contains("No window"),
                "the panel opens, and starts a game with the debugger's agent");

        String status = user.lanyard("status", "--json");
        String classes = Run.text(user.folder().resolve("classes-" + pid("gateway", status) + ".txt"));
        check(classes.contains("io.netty.channel.Channel source: shared objects file"), "the class archive is used");

        List<ProcessHandle> processes = panel.process().descendants().toList();
        if (Platform.current() == Platform.WINDOWS) {
            // Without /F, this is a click on the window's close button.
            SystemPrograms.run("taskkill", "/PID", pid("supervisor", status));
        } else {
            panel.process().destroy();
        }
        awaitEnd(panel, processes);
        check(Run.text(log).contains("Stopped."), "closing the panel shuts down in order");
    }

    private void stop(Run server) throws IOException, InterruptedException {
        List<ProcessHandle> processes = server.process().descendants().toList();
        control(server, "stop");
        awaitEnd(server, processes);
    }

    private void control(Run server, String command) throws IOException, InterruptedException {
        user.lanyard("ctl", command, "--port", Integer.toString(server.awaitPort(server.output())));
    }

    private void awaitEnd(Run server, List<ProcessHandle> processes) throws IOException, InterruptedException {
        server.awaitExit(0);
        for (ProcessHandle process : processes) {
            process.onExit().completeOnTimeout(process, 10, TimeUnit.SECONDS).join();
        }
        check(
                processes.size() >= 2 && processes.stream().noneMatch(ProcessHandle::isAlive),
                "it stops, and none of its " + processes.size() + " processes is left running");
    }

    static boolean hasArchive(User user) {
        File[] caches = user.home().resolve("cache").toFile().listFiles();
        return caches != null && Stream.of(caches).anyMatch(cache -> new File(cache, "lanyard.jsa").exists());
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    static String pid(String role, String status) {
        return Pattern.compile("\"" + role + "\",[^}]*?\"pid\"\\s*:\\s*(\\d+)")
                .matcher(status)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no " + role + " in " + status))
                .group(1);
    }

    private List<String> listing() throws IOException {
        return Trees.walk(image).stream()
                .map(path -> path + " " + path.toFile().length() + " "
                        + path.toFile().lastModified())
                .toList();
    }

    private void check(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError("It is not so that " + claim + ".");
        }
        passed(claim);
    }

    private void passed(String claim) {
        System.out.printf(Locale.ROOT, "%6.1f s  %s%n", (System.nanoTime() - started) / 1e9, claim);
    }
}
