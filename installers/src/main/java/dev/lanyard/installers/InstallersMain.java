package dev.lanyard.installers;

import dev.lanyard.installers.build.Packager;
import dev.lanyard.installers.smoke.Smoke;
import dev.lanyard.installers.smoke.StartTimes;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;

/** {@code java -jar installers/target/installers.jar}. */
public final class InstallersMain {
    private static final String USAGE = """
            build           Packages target/app for this system, into installers/target/packages.
            portable APP    Makes only the portable archive, of another folder that Maven has built.
            smoke PACKAGE   Tests an archive, a deb, or the folder of an installed Lanyard.
            time FOLDER     Measures how soon an installed Lanyard shows its window and takes a login (X11).
            """;

    private InstallersMain() {}

    public static void main(String[] args) throws IOException, InterruptedException, URISyntaxException {
        Path jar = Path.of(InstallersMain.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path checkout = jar.resolve("../../..").normalize();
        String version = InstallersMain.class.getPackage().getImplementationVersion();
        String command = args.length == 0 ? "" : args[0];
        if (args.length != (command.equals("build") ? 1 : 2)) {
            command = "";
        }
        switch (command) {
            case "build" -> new Packager(checkout, checkout.resolve("target/app"), version).build(true);
            case "portable" -> new Packager(checkout, Path.of(args[1]).toRealPath(), version).build(false);
            case "smoke" -> Smoke.test(Path.of(args[1]).toRealPath());
            case "time" -> StartTimes.print(Path.of(args[1]).toRealPath());
            default -> {
                System.err.print(USAGE);
                System.exit(2);
            }
        }
    }
}
