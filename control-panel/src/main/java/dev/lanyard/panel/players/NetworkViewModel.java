package dev.lanyard.panel.players;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Conditions;
import dev.lanyard.admin.LagWords;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.ServerModel;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The bad networks that a player, or everyone, can be given. */
record NetworkViewModel(ServerModel serverModel, Desktop desktop) {
    /** An entry of the menu. Its action takes a player's name, or null for everyone. */
    record Choice(String title, Consumer<@Nullable String> action) {}

    private static final int OUTAGE_SECONDS = 5;

    /** The menu's entries, in groups. */
    List<List<Choice>> choices() {
        Stream<Choice> presets = Stream.of(Conditions.Preset.values())
                .map(preset -> lag(preset.title + " (" + preset.conditions.describe() + ")", preset.conditions));
        return List.of(
                Stream.concat(presets, Stream.of(new Choice("Custom…", this::custom)))
                        .toList(),
                List.of(
                        outage("Stall for " + OUTAGE_SECONDS + " s", false, OUTAGE_SECONDS),
                        outage("Cut the connection", true, 0),
                        outage("Cut it for " + OUTAGE_SECONDS + " s", true, OUTAGE_SECONDS)),
                List.of(lag("Back to normal", Conditions.NONE)));
    }

    private Choice lag(String title, Conditions conditions) {
        return new Choice(title, name -> serverModel.run(new Command.Lag(name, conditions)));
    }

    private Choice outage(String title, boolean cut, int seconds) {
        return new Choice(title, name -> serverModel.run(new Command.Outage(name, cut, seconds * 1000)));
    }

    void custom(@Nullable String name) {
        desktop.ask(
                "Milliseconds to add to the round trip of " + (name == null ? "everyone" : name)
                        + ", then any of jitter=MS, kbps=N and loss=PERCENT",
                "200 jitter=50",
                "Apply",
                text -> {
                    try {
                        serverModel.run(
                                LagWords.parse(name, List.of(text.strip().split("\\s+", -1))));
                    } catch (ProblemException e) {
                        desktop.warn(e.problem().cause(), e.problem().remedy());
                    }
                });
    }
}
