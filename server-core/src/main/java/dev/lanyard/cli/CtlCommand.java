package dev.lanyard.cli;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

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
            "  kick NAME [REASON]   Disconnects a player.",
            "  ban NAME [REASON]    Keeps a name out, also after a restart.",
            "  ban-address IP [REASON]",
            "                       Keeps an address out.",
            "  unban NAME|IP        Lifts a ban.",
            "  password NAME        Gives an account a new password, and prints it.",
            "  say TEXT             Sends an announcement to everyone.",
            "  tell NAME TEXT       Sends an announcement to one player.",
            "  log LEVEL            Sets the log level: debug, info, warn or error.",
            "  reset                Clears the handlers' counters.",
            "  state                Prints the game's state as JSON.",
            "  bots N               Adds N bots; 0 removes them all."
        })
final class CtlCommand implements Callable<Integer> {
    @Parameters(arity = "1..*", paramLabel = "COMMAND", description = "One of those below, with its arguments.")
    private final List<String> words = new ArrayList<>();

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Override
    public Integer call() {
        Command command = parse(words);
        Reply reply = options.call(server -> server.execute(command));
        (reply.ok() ? System.out : System.err)
                .println(reply.text()
                        .lines()
                        .map(LogText::spelledOut)
                        .collect(Collectors.joining(System.lineSeparator())));
        return reply.ok() ? 0 : 1;
    }

    static Command parse(List<String> words) {
        int count = words.size() - 1;
        String first = count > 0 ? words.get(1) : "";
        String rest = String.join(" ", words.subList(Math.min(2, words.size()), words.size()));
        return switch (words.get(0)) {
            case "start" -> checked(count == 0, "start", Command.Start::new);
            case "stop" -> checked(count == 0, "stop", Command.Stop::new);
            case "restart" ->
                checked(
                        count == 0 || (count == 1 && first.equals("all")),
                        "restart [all]",
                        () -> new Command.Restart(count == 1));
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
            case "log" ->
                checked(
                        count == 1,
                        "log LEVEL",
                        () -> new Command.SetLogLevel(LogText.level(Settings.DEFAULTS.with(Keys.LOG_LEVEL, first))));
            case "reset" -> checked(count == 0, "reset", Command.ResetCounters::new);
            case "state" -> checked(count == 0, "state", Command.State::new);
            case "bots" ->
                checked(count == 1 && first.matches("[0-9]{1,9}"), "bots N", () -> bots(Integer.parseInt(first)));
            default ->
                throw new ProblemException(
                        "There is no command called " + words.get(0) + ".", "See lanyard ctl --help.");
        };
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
