package dev.lanyard.tools.cli;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Ctl;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.File;
import java.util.List;

/** The subcommands of {@code ctl} whose arguments are not simply the components of a {@link Command}. */
final class CtlFactories {
    private CtlFactories() {}

    @Ctl(usage = "ban NAME [REASON...]", help = "Keeps a name out, also after a restart.")
    static Command ban(String name, String reason) {
        return new Command.AddBan(name, false, reason);
    }

    @Ctl(usage = "ban-address IP [REASON...]", help = "Keeps an address out.")
    static Command banAddress(String address, String reason) {
        return new Command.AddBan(address, true, reason);
    }

    @Ctl(usage = "say TEXT...", help = "Sends an announcement to everyone.")
    static Command say(String text) {
        return new Command.Say(null, text);
    }

    @Ctl(
            usage = "lag NAME MS...",
            help = "Adds MS to a player's round trip. After MS can come jitter=MS, kbps=N and loss=PERCENT; in its"
                    + " place, poor-wifi, mobile, weak-signal or overseas. Or: stall SECONDS holds the data up, cut"
                    + " [SECONDS] drops the connection, and off makes the network normal again.")
    static Command lag(String name, List<String> network) {
        return LagWords.parse(name, network);
    }

    @Ctl(usage = "lag-all MS...", help = "As lag, for everyone.")
    static Command lagAll(List<String> network) {
        return LagWords.parse(null, network);
    }

    @Ctl(
            usage = "rewind SECONDS [anyway]",
            help = "Puts the game and its saves that many seconds back, with everyone connected;"
                    + " with anyway, also if today's code empties state which is not saved.")
    static Command rewind(String seconds) {
        if (!seconds.matches("\\d{1,9}(\\.\\d{1,9})?")) {
            throw new ProblemException("That is not a number of seconds.", "Write, for example: lanyard ctl rewind 20");
        }
        return new Command.RewindBy(Math.round(1000 * Double.parseDouble(seconds)));
    }

    @Ctl(usage = "log LEVEL", help = "Sets the log level: debug, info, warn or error.")
    static Command log(String level) {
        return new Command.SetLogLevel(LogText.level(Settings.DEFAULTS.with(Keys.LOG_LEVEL, level)));
    }

    @Ctl(usage = "bots N", help = "Adds N bots; 0 removes them all.")
    static Command bots(int count) {
        return count == 0 ? new Command.RemoveBots() : new Command.AddBots(count);
    }

    @Ctl(usage = "traffic [NAME]", help = "Prints the messages of the next two seconds.")
    static Command traffic(String name) {
        return new Command.Watch(TrafficFilter.of(name));
    }

    @Ctl(usage = "bug [FILE [NOTE...]]", help = "Writes a recording of what has happened.")
    static Command bug(String file, String note) {
        return new Command.MarkBug(note, file.isEmpty() ? null : new File(file).getAbsolutePath());
    }

    @Ctl(
            usage = "save-edit SAVE FILE [anyway]",
            help = "Replaces a save with what save-show printed, once you have edited that;"
                    + " with anyway, also if the save has changed since.")
    static Command saveEdit(String save, String file) {
        return SaveFiles.edit(save, file);
    }

    @Ctl(usage = "save-delete SAVE", help = "Deletes a save that is not being played.")
    static Command saveDelete(String save) {
        return new Command.DeleteSave(save, null);
    }

    @Ctl(usage = "export FILE", help = "Zips the recordings, the logs and the game's sources.")
    static Command export(String file) {
        return new Command.Export(new File(file).getAbsolutePath());
    }
}
