package dev.lanyard.panel.past;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.NewestWork;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** What one player's client had at the cursor. */
public final class PlayerViewsViewModel {
    private static final String HOW = "Select a player in the tree to see the views that their client had.";

    public final StringProperty player = new SimpleStringProperty("");
    public final JsonViewModel tree;
    public final StringProperty empty = new SimpleStringProperty(HOW);

    private final CursorViewModel cursor;
    private final NewestWork fetching;
    private boolean shown;

    public PlayerViewsViewModel(CursorViewModel cursor, Background background) {
        this.cursor = cursor;
        fetching = cursor.source.newWork();
        tree = new JsonViewModel(background, 1);
        player.addListener((observed, before, now) -> {
            fetching.cancel();
            tree.clear();
            fetch();
        });
        cursor.looked.addListener((observed, before, now) -> fetch());
    }

    public void setShown(boolean shown) {
        this.shown = shown;
        fetch();
    }

    private void fetch() {
        String name = player.get();
        if (!shown) {
            return;
        }
        if (name.isEmpty() || cursor.looked.getValue().isEmpty()) {
            showNothing(name.isEmpty() ? HOW : "Views are read from the game's history, which is not open.");
            return;
        }
        long position = cursor.looked.getValue().get().position();
        empty.set("Reading…");
        fetching.run(
                cursor.source.task(past -> {
                    ObjectNode views = JsonNodeFactory.instance.objectNode();
                    past.views(position, name)
                            .forEach((view, json) -> views.set(view, JsonViewModel.parse(Format.withoutHeader(json))));
                    return views;
                }),
                views -> {
                    if (views.isEmpty()) {
                        showNothing(name + " has no views at this moment.");
                    } else {
                        tree.update(views);
                    }
                },
                this::showNothing);
    }

    private void showNothing(String why) {
        tree.clear();
        empty.set(why);
    }
}
