package dev.lanyard.tools.cli;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.supervisor.data.Launch;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;

/** {@code lanyard}: opens the panel, unless a command is named. */
@Command(
        name = "lanyard",
        description =
                "A game server for LAN playtests. With no command, opens the control panel and starts the server.",
        sortOptions = false)
public final class Main implements Callable<Integer> {
    static final String GAME = "A game folder, a bundled game, a jar or a folder of classes (default: arena).";

    private static final List<Class<?>> COMMANDS = List.of(
            ServeCommand.class,
            StatusCommand.class,
            CtlCommand.class,
            NewCommand.class,
            GenCommand.class,
            BotsCommand.class,
            ReplayCommand.class,
            GatewayCommand.class,
            GameCommand.class);

    @Parameters(arity = "0..1", paramLabel = "GAME", description = GAME)
    private String game = Launch.DEFAULT_GAME;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Mixin
    private final FromOptions from = new FromOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Shows this help.")
    boolean help;

    @Option(
            names = {"-V", "--version"},
            description = "Shows the version.")
    private boolean version;

    public static void main(String[] args) {
        System.exit(commandLine(args).execute(args));
    }

    static CommandLine commandLine(String... args) {
        CommandLine line = new CommandLine(new Main());
        // Reading a command's annotations takes time, so the others are left out when one is named.
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> args.length > 0
                        && args[0].equals(command.getAnnotation(Command.class).name()))
                .toList();
        (named.isEmpty() ? COMMANDS : named).forEach(line::addSubcommand);
        if (named.contains(CtlCommand.class)) {
            Objects.requireNonNull(line.getSubcommands().get("ctl"))
                    .<CtlCommand>getCommand()
                    .addSubcommands();
        }
        return line.setExpandAtFiles(false)
                .setOverwrittenOptionsAllowed(true)
                .setExecutionStrategy(Main::run)
                .setParameterExceptionHandler(Main::wrongUsage)
                .setExecutionExceptionHandler(Main::failed);
    }

    @Override
    public Integer call() {
        if (version) {
            String number = Main.class.getPackage().getImplementationVersion();
            System.out.println("Lanyard " + Objects.requireNonNullElse(number, "(unpackaged)"));
            return 0;
        }
        Launch launch = from.launch(options, game);
        Optional<String> noWindow = ServiceLoader.load(Window.class)
                .findFirst()
                .map(window -> window.open(launch))
                .orElse(Optional.of("The control panel is not installed."));
        if (noWindow.isEmpty()) {
            return 0;
        }
        System.err.println(noWindow.get() + " Serving in this terminal instead.");
        return ServeCommand.serve(launch);
    }

    private static int run(ParseResult parsed) {
        if (parsed.hasSubcommand() && !parsed.matchedArgs().isEmpty() && !parsed.isUsageHelpRequested()) {
            String command = parsed.subcommand().commandSpec().name();
            throw new ParameterException(
                    parsed.commandSpec().commandLine(),
                    "The command comes first, as in: lanyard " + command + " --data DIR");
        }
        return new CommandLine.RunLast().execute(parsed);
    }

    private static int wrongUsage(ParameterException wrong, String[] args) {
        CommandLine line = wrong.getCommandLine();
        String remedy = "See " + line.getCommandSpec().qualifiedName() + " --help.";
        line.getErr().println(LogText.spelledOut(wrong.getMessage() + ". " + remedy));
        return CommandLine.ExitCode.USAGE;
    }

    private static int failed(Exception failure, CommandLine line, ParseResult parsed) throws Exception {
        if (failure instanceof ProblemException refused) {
            refused.problem().lines().forEach(text -> line.getErr().println(LogText.spelledOut(text)));
        } else if (failure instanceof SettingsException) {
            line.getErr().println(LogText.spelledOut(String.valueOf(failure.getMessage())));
        } else {
            throw failure;
        }
        return 1;
    }
}
