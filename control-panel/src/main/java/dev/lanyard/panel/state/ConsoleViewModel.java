package dev.lanyard.panel.state;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Reply;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.ServerModel;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** A line on which the game's own admin commands are typed. */
final class ConsoleViewModel {
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");

    final StringProperty line = new SimpleStringProperty("");
    final ObservableValue<List<Detail.GameCommand>> commands;

    /** How the commands that fit the line so far are written. */
    final ObservableValue<String> usage;

    final ObjectProperty<Reply> outcome = new SimpleObjectProperty<>(Reply.done(""));

    private final ServerModel serverModel;
    private final Runnable ran;

    ConsoleViewModel(ServerModel serverModel, GameOffer offer, Runnable ran) {
        this.serverModel = serverModel;
        this.ran = ran;
        commands = offer.current().map(Detail.Offer::commands);
        usage = Bindings.createStringBinding(this::describe, line, commands);
    }

    /** The line stays, since a command such as spawn is often run again. */
    void run() {
        List<String> words = words();
        if (!words.isEmpty()) {
            serverModel.ask(new Command.Run(words.get(0), words.subList(1, words.size())), reply -> {
                outcome.set(reply);
                ran.run();
            });
        }
    }

    private String describe() {
        if (commands.getValue().isEmpty()) {
            return "This game has no admin commands.";
        }
        String typed = words().stream().findFirst().orElse("");
        List<String> fitting = commands.getValue().stream()
                .filter(command -> command.name().startsWith(typed))
                .map(Detail.GameCommand::usage)
                .toList();
        return fitting.isEmpty() ? "No command starts with " + typed + "." : String.join("  ·  ", fitting);
    }

    private List<String> words() {
        return WORD.matcher(line.get())
                .results()
                .map(word -> Objects.requireNonNullElse(word.group(1), word.group()))
                .toList();
    }
}
