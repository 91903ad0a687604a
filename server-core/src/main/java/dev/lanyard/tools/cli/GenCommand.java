package dev.lanyard.tools.cli;

import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.tools.gen.Generator;
import dev.lanyard.tools.gen.UnityProject;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code lanyard gen}. */
@Command(
        name = "gen",
        description = "Writes a game's messages as C#, and as JavaScript with TypeScript types.",
        sortOptions = false)
final class GenCommand implements Runnable {
    private static final Path HERE = Path.of("").toAbsolutePath();

    @Parameters(
            arity = "0..1",
            paramLabel = "GAME",
            description =
                    "A game, or a folder of .proto files (default: the game folder that you are in, or else arena).")
    private String game = GameFolder.at(HERE).isPresent() ? "." : Launch.DEFAULT_GAME;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "The folder for C# (default: the setting gen.csharpFolder).")
    private @Nullable Path out;

    @Option(
            names = "--namespace",
            paramLabel = "NAME",
            description = "The C# namespace (default: the setting gen.namespace).")
    private @Nullable String namespace;

    @Option(
            names = "--web",
            paramLabel = "DIR",
            description = "The folder for JavaScript (default: the game's web/generated).")
    private @Nullable Path web;

    @Option(
            names = "--unity",
            paramLabel = "PROJECT",
            description = "Installs the client package into a Unity project, where the C# then goes from now on.")
    private @Nullable Path unity;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Override
    public void run() {
        Launch launch = options.launch(game);
        Settings overrides =
                namespace == null ? launch.overrides() : launch.overrides().with(Keys.CSHARP_NAMESPACE, namespace);
        if (unity != null) {
            System.out.println(LogText.spelledOut(UnityProject.install(unity, launch.settingsFile())));
        }
        Generator usual = Generator.of(
                launch.game(), SettingsFile.read(launch.settingsFile()).with(overrides), HERE);
        Generator chosen = new Generator(
                usual.game(),
                Objects.requireNonNullElse(out, usual.csharp()),
                Objects.requireNonNullElse(web, usual.web()),
                usual.namespace());
        System.out.println(LogText.spelledOut(chosen.run()));
    }
}
