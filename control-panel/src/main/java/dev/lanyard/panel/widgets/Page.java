package dev.lanyard.panel.widgets;

import dev.lanyard.panel.model.PageViewModel;
import java.util.function.Supplier;
import javafx.scene.Node;
import org.kordamp.ikonli.Ikon;

/**
 * An entry of the navigation.
 *
 * @param view builds the page, when it is first opened
 */
public record Page(String title, Ikon icon, PageViewModel model, Supplier<Node> view) {}
