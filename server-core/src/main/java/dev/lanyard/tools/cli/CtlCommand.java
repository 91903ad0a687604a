package dev.lanyard.tools.cli;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.supervisor.data.BackupCommands;
import dev.lanyard.supervisor.endpoint.AdminClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lanyard ctl}. */
@CommandLine.Command(
        name = "ctl",
        description = "Sends a command to the running server, and waits until it is done.",
        customSynopsis = "lanyard ctl [OPTIONS] COMMAND [ARGUMENTS]",
        sortOptions = false)
final class CtlCommand implements Callable<Integer> {
    /** All the words, if the first is not a subcommand: it is the game's own command, or came after {@code --}. */
    @Parameters(hidden = true)
    private final List<String> words = new ArrayList<>();

    private final ServerOptions options = new ServerOptions();

    @Option(
            names = "--game",
            scope = CommandLine.ScopeType.INHERIT,
            paramLabel = "GAME",
            description = "For backups and restore: whose, if it is not running.")
    private @Nullable String game;

    @Spec
    private @Nullable CommandSpec spec;

    /** Adds a subcommand for each {@link CtlSyntax}. The options may come before or after its name. */
    void addSubcommands() {
        CommandSpec ctl = requireNonNull(spec);
        CommandSpec.forAnnotatedObject(options)
                .options()
                .forEach(option -> ctl.addOption(option.toBuilder()
                        .scopeType(CommandLine.ScopeType.INHERIT)
                        .build()));
        Map<String, String> help = new LinkedHashMap<>();
        CtlSyntax.byName().forEach((name, syntax) -> {
            // CtlSyntax checks their number, since its message shows how the command is written.
            PositionalParamSpec arguments = PositionalParamSpec.builder()
                    .type(List.class)
                    .auxiliaryTypes(String.class)
                    .index("*")
                    .arity("0..*")
                    .hidden(true)
                    .build();
            Callable<Integer> call = () -> {
                words.add(name);
                words.addAll(Objects.requireNonNullElse(arguments.getValue(), List.of()));
                return call();
            };
            CommandSpec subcommand = CommandSpec.wrapWithoutInspection(call).addPositional(arguments);
            subcommand
                    .usageMessage()
                    .customSynopsis("lanyard ctl " + syntax.usage())
                    .description(syntax.declared().help());
            ctl.addSubcommand(name, subcommand);
            help.put(syntax.usage(), syntax.declared().help());
        });
        ctl.usageMessage()
                .sectionMap()
                .put(
                        UsageMessageSpec.SECTION_KEY_COMMAND_LIST,
                        page -> page.createTextTable(help).toString());
    }

    @Override
    public Integer call() throws InterruptedException, IOException {
        if (words.isEmpty()) {
            throw new CommandLine.ParameterException(
                    requireNonNull(spec).commandLine(), "Missing required parameter: 'COMMAND'");
        }
        Command command = parse(words);
        Reply reply = execute(command);
        if (command instanceof Command.Watch) {
            // The first look only starts the watching.
            Thread.sleep(2000);
            reply = options.call(server -> server.execute(command));
        }
        (reply.ok() ? System.out : System.err)
                .println(textOf(reply)
                        .lines()
                        .map(LogText::spelledOut)
                        .collect(Collectors.joining(System.lineSeparator())));
        return reply.ok() ? 0 : 1;
    }

    /** Backups matter most when no server can start, so those commands need only a data folder. */
    private Reply execute(Command given) throws IOException {
        Command command = given instanceof Command.Anyway anyway ? anyway.command() : given;
        if (!(command instanceof Command.ListBackups || command instanceof Command.Restore)) {
            if (game != null) {
                throw new ProblemException(
                        "--game is only for backups and restore.", "Choose a running server with --data or --port.");
            }
            return options.call(server -> server.execute(given));
        }
        Path data = game != null ? options.launch(game).data() : options.data();
        if (data == null) {
            try {
                return options.call(server -> server.execute(given));
            } catch (ProblemException e) {
                throw new ProblemException(
                        e.problem().cause(), "Name the game with --game, or its data folder with --data.");
            }
        } else if (!Files.isDirectory(data)) {
            return Reply.refused("There is no data folder " + data + ".");
        }
        BackupCommands backups = new BackupCommands(data);
        if (!(command instanceof Command.Restore restore)) {
            return backups.list();
        }
        AdminClient server = new AdminClient(data);
        try {
            server.status();
        } catch (IOException notRunning) {
            return backups.restoreAlone(restore.backup());
        }
        try {
            return server.execute(given);
        } catch (IOException e) {
            return Reply.refused("The server ended before it answered. See its log for why.");
        }
    }

    private static String textOf(Reply reply) {
        if (reply.obstacle().isPresent()) {
            return reply.text() + "\nTo overrule this, end the command with: anyway";
        } else if (reply.detail() instanceof Detail.Backups found) {
            return found.backups().isEmpty()
                    ? "There are no backups yet. One is made at each start that finds saves."
                    : found.backups().stream()
                            .map(it -> String.format(
                                    Locale.ROOT, "%tF %<tT %,9d KB  %s", it.time(), it.bytes() >> 10, it.name()))
                            .collect(Collectors.joining("\n"));
        } else if (reply.detail() instanceof Detail.SaveText save) {
            return SaveFiles.print(save);
        } else if (reply.detail() instanceof Detail.FoundSaves found) {
            return found.saves().isEmpty()
                    ? "No save was found."
                    : found.saves().stream()
                                    .map(it -> String.format(
                                            Locale.ROOT,
                                            "%tF %<tT  %-24s %-7s  %.60s",
                                            it.saved(),
                                            it.name(),
                                            it.playing() ? "playing" : "",
                                            it.excerpt()))
                                    .collect(Collectors.joining("\n"))
                            + (found.more() ? "\nThere are more. Search for a name or some text." : "");
        } else if (reply.detail() instanceof Detail.Offer offer) {
            return offer.commands().isEmpty()
                    ? "The game has no @Admin methods."
                    : offer.commands().stream().map(Detail.GameCommand::usage).collect(Collectors.joining("\n"));
        } else if (reply.detail() instanceof Detail.Exchanges seen) {
            return seen.exchanges().stream()
                            .map(it -> String.format(
                                    Locale.ROOT,
                                    "%tT.%<tL %s %s  %d %s  %s  %s%n",
                                    it.time(),
                                    it.incoming() ? "from" : "to  ",
                                    it.player(),
                                    it.id(),
                                    it.type(),
                                    it.outcome(),
                                    it.json().replaceAll("\\R", " ")))
                            .collect(Collectors.joining())
                    + (seen.skipped() > 0
                            ? "This is a sample: " + seen.skipped() + " more are not shown."
                            : "That is all.");
        }
        return reply.text();
    }

    static Command parse(List<String> words) {
        List<String> arguments = List.copyOf(words.subList(1, words.size()));
        CtlSyntax syntax = CtlSyntax.byName().get(words.get(0));
        return syntax == null ? new Command.Run(words.get(0), arguments) : syntax.parse(arguments);
    }
}
