package dev.lanyard.tools.cli;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.BackupCommands;
import dev.lanyard.supervisor.endpoint.AdminClient;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code lanyard ctl}. */
@CommandLine.Command(
        name = "ctl",
        description = "Sends a command to the running server, and waits until it is done.",
        sortOptions = false,
        footerHeading = "Commands:%n",
        footer = {
            "  start                Starts a server that is stopped or has failed.",
            "  stop                 Shuts down in order.",
            "  restart [all]        Restarts the game; with all, the gateway too.",
            "  backups              Lists the backups of the saves.",
            "  restore NAME         Backs up the saves, and restarts the game on that backup.",
            "  stop anyway, restart [all] anyway, restore NAME anyway",
            "                       Also while saving fails, or the game would not start.",
            "  kick NAME [REASON]   Disconnects a player.",
            "  ban NAME [REASON]    Keeps a name out, also after a restart.",
            "  ban-address IP [REASON]",
            "                       Keeps an address out.",
            "  unban NAME|IP        Lifts a ban.",
            "  password NAME        Gives an account a new password, and prints it.",
            "  say TEXT             Sends an announcement to everyone.",
            "  tell NAME TEXT       Sends an announcement to one player.",
            "  lag NAME MS          Adds MS to a player's round trip. After MS can come",
            "                       jitter=MS, kbps=N and loss=PERCENT; in its place,",
            "                       poor-wifi, mobile, weak-signal or overseas.",
            "  lag NAME stall SECONDS | cut [SECONDS] | off",
            "                       Holds a player's data up, drops the connection, or",
            "                       makes the network normal again.",
            "  lag-all ...          The same for everyone.",
            "  log LEVEL            Sets the log level: debug, info, warn or error.",
            "  reset                Clears the handlers' counters.",
            "  state                Prints the game's state as JSON.",
            "  pause, resume, step  Freezes game time, lets it run, or moves it on by one tick.",
            "  reload               Compiles the game and swaps the code in, with its state.",
            "  reload anyway        Also if that empties state which is not saved.",
            "  traffic [NAME]       Prints the messages of the next two seconds.",
            "  send NAME ID JSON    Sends a request as a test player; dismiss NAME removes them.",
            "  bug [FILE [NOTE]]    Writes a recording of what has happened.",
            "  export FILE          Zips the recordings, the logs and the game's sources.",
            "  commands             Lists the game's own commands, which are written as these are.",
            "  bots N               Adds N bots; 0 removes them all."
        })
final class CtlCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "One of those below, with its arguments.")
    private final List<String> words = new ArrayList<>();

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Option(
            names = "--game",
            paramLabel = "GAME",
            description = "For backups and restore: whose, if it is not running.")
    private @Nullable String game;

    @Spec
    private @Nullable CommandSpec spec;

    @Override
    public Integer call() throws InterruptedException, IOException {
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
        Path data = game != null
                ? options.launch(game).data()
                : requireNonNull(spec).commandLine().getParseResult().matchedOptionValue("--data", null);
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
        int count = words.size() - 1;
        String first = count > 0 ? words.get(1) : "";
        String rest = String.join(" ", words.subList(Math.min(2, words.size()), words.size()));
        boolean anyway = count > 0 && words.get(count).equals("anyway");
        int plain = anyway ? count - 1 : count;
        return switch (words.get(0)) {
            case "start" -> checked(count == 0, "start", Command.Start::new);
            case "stop" -> checked(plain == 0, "stop [anyway]", () -> overruling(anyway, new Command.Stop()));
            case "restart" ->
                checked(
                        plain == 0 || (plain == 1 && first.equals("all")),
                        "restart [all] [anyway]",
                        () -> overruling(anyway, new Command.Restart(plain == 1)));
            case "backups" -> checked(count == 0, "backups", Command.ListBackups::new);
            case "restore" ->
                checked(plain == 1, "restore NAME [anyway]", () -> overruling(anyway, new Command.Restore(first)));
            case "kick" ->
                checked(
                        count >= 1,
                        "kick NAME [REASON]",
                        () -> new Command.Kick(first, count == 1 ? "Kicked by the host." : rest));
            case "ban" -> checked(count >= 1, "ban NAME [REASON]", () -> new Command.AddBan(first, false, rest));
            case "ban-address" ->
                checked(count >= 1, "ban-address IP [REASON]", () -> new Command.AddBan(first, true, rest));
            case "unban" -> checked(count == 1, "unban NAME|IP", () -> new Command.RemoveBan(first));
            case "password" -> checked(count == 1, "password NAME", () -> new Command.ResetPassword(first));
            case "say" ->
                checked(count >= 1, "say TEXT", () -> new Command.Say(null, count == 1 ? first : first + " " + rest));
            case "tell" -> checked(count >= 2, "tell NAME TEXT", () -> new Command.Say(first, rest));
            case "lag" -> checked(count >= 2, "lag NAME MS", () -> LagWords.parse(first, words.subList(2, count + 1)));
            case "lag-all" ->
                checked(count >= 1, "lag-all MS", () -> LagWords.parse(null, words.subList(1, count + 1)));
            case "log" ->
                checked(
                        count == 1,
                        "log LEVEL",
                        () -> new Command.SetLogLevel(LogText.level(Settings.DEFAULTS.with(Keys.LOG_LEVEL, first))));
            case "reset" -> checked(count == 0, "reset", Command.ResetCounters::new);
            case "state" -> checked(count == 0, "state", Command.State::new);
            case "bots" ->
                checked(count == 1 && first.matches("[0-9]{1,9}"), "bots N", () -> bots(Integer.parseInt(first)));
            case "pause" -> checked(count == 0, "pause", Command.Pause::new);
            case "resume" -> checked(count == 0, "resume", Command.Resume::new);
            case "step" -> checked(count == 0, "step", Command.Step::new);
            case "reload" -> checked(plain == 0, "reload [anyway]", () -> overruling(anyway, new Command.Reload()));
            case "traffic" -> checked(count <= 1, "traffic [NAME]", () -> new Command.Watch(TrafficFilter.of(first)));
            case "send" ->
                checked(
                        count >= 3 && words.get(2).matches("[0-9]{1,9}"),
                        "send NAME ID JSON",
                        () -> new Command.SendAs(
                                first,
                                Integer.parseInt(words.get(2)),
                                String.join(" ", words.subList(3, words.size()))));
            case "dismiss" -> checked(count == 1, "dismiss NAME", () -> new Command.Dismiss(first));
            case "bug" -> new Command.MarkBug(rest, count == 0 ? null : new File(first).getAbsolutePath());
            case "export" ->
                checked(count == 1, "export FILE", () -> new Command.Export(new File(first).getAbsolutePath()));
            case "commands" -> checked(count == 0, "commands", Command.Describe::new);
            default -> new Command.Run(words.get(0), List.copyOf(words.subList(1, words.size())));
        };
    }

    private static Command overruling(boolean anyway, Command command) {
        return anyway ? new Command.Anyway(command) : command;
    }

    private static Command bots(int count) {
        return count == 0 ? new Command.RemoveBots() : new Command.AddBots(count);
    }

    private static Command checked(boolean fits, String usage, Supplier<Command> command) {
        if (!fits) {
            throw new ProblemException("Those are not this command's arguments.", "Write: lanyard ctl " + usage);
        }
        return command.get();
    }
}
