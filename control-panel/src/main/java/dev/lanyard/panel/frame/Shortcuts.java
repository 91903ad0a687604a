package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.button;

import dev.lanyard.panel.widgets.Widgets;
import java.util.LinkedHashMap;
import java.util.Map;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import org.kordamp.ikonli.Ikon;

/** The keys that work on every page. */
final class Shortcuts {
    private final Map<KeyCombination, Runnable> actions = new LinkedHashMap<>();

    /** Adds a shortcut, and returns a hint that names its keys as this system writes them. */
    String add(String keys, String hint, Runnable action) {
        KeyCombination combination = KeyCombination.valueOf(keys);
        actions.put(combination, action);
        return hint + " (" + combination.getDisplayText() + ")";
    }

    /** A button that has a shortcut. */
    Button button(String text, Ikon icon, String keys, String hint, Runnable action) {
        String tip = add(keys, hint, action);
        Button button = text.isEmpty() ? Widgets.iconButton(tip, icon, action) : Widgets.button(text, icon, action);
        button.setTooltip(new Tooltip(tip));
        return button;
    }

    void handle(KeyEvent event) {
        actions.forEach((keys, action) -> {
            if (keys.match(event)) {
                event.consume();
                action.run();
            }
        });
    }
}
