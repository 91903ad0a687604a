package dev.lanyard.panel.json;

import java.util.function.Consumer;
import java.util.function.Predicate;
import javafx.scene.input.KeyCode;

/**
 * A button on the row of a tree that is pointed at or selected.
 *
 * @param key runs it on the selected row
 */
public record RowAction(String text, KeyCode key, Predicate<JsonRow> offered, Consumer<JsonRow> run) {}
