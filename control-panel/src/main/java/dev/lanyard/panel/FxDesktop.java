package dev.lanyard.panel;

import atlantafx.base.theme.Styles;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Widgets;
import java.io.File;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javafx.application.Application;
import javafx.application.Platform;
import javafx.beans.property.ReadOnlyStringProperty;
import javafx.beans.property.ReadOnlyStringWrapper;
import javafx.scene.Node;
import javafx.scene.control.ButtonBar;
import javafx.scene.control.ButtonType;
import javafx.scene.control.Dialog;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.Clipboard;
import javafx.scene.input.DataFormat;
import javafx.scene.layout.VBox;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.util.Duration;
import org.controlsfx.control.Notifications;
import org.jspecify.annotations.Nullable;

/** Dialogs, the clipboard and notifications, for one window. */
final class FxDesktop implements Desktop {
    private static final long DONE_SECONDS = 6;
    private static final double NOTICE_WIDTH = 360;

    private final Stage stage;
    private final ReadOnlyStringWrapper lastDone = new ReadOnlyStringWrapper("");
    private long doneCount;

    FxDesktop(Stage stage) {
        this.stage = stage;
    }

    /** What has been done in the last few seconds. */
    ReadOnlyStringProperty lastDone() {
        return lastDone.getReadOnlyProperty();
    }

    @Override
    public void confirm(String question, String detail, String verb, Runnable confirmed) {
        show(new Dialog<ButtonType>(), question, Widgets.wrapped(new Label(detail)), verb, confirmed)
                .getStyleClass()
                .add(Styles.DANGER);
    }

    @Override
    public void offer(String title, String text, String verb, Runnable accepted) {
        show(new Dialog<ButtonType>(), title, Widgets.wrapped(new Label(text)), verb, accepted);
    }

    @Override
    public void ask(String question, String suggestion, String verb, Consumer<String> answered) {
        TextField answer = new TextField(suggestion);
        answer.setId("answer");
        show(new Dialog<ButtonType>(), question, answer, verb, () -> answered.accept(answer.getText()))
                .disableProperty()
                .bind(answer.textProperty().map(String::isBlank));
        answer.requestFocus();
    }

    @Override
    public void chooseFile(String title, String pattern, Consumer<Path> chosen) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter(pattern, pattern));
        pass(chooser.showOpenDialog(stage), chosen);
    }

    @Override
    public void chooseFolder(String title, Consumer<Path> chosen) {
        DirectoryChooser chooser = new DirectoryChooser();
        chooser.setTitle(title);
        pass(chooser.showDialog(stage), chosen);
    }

    @Override
    public void chooseFileToSave(String suggestedName, Consumer<Path> chosen) {
        FileChooser chooser = new FileChooser();
        chooser.setInitialFileName(suggestedName);
        pass(chooser.showSaveDialog(stage), chosen);
    }

    @Override
    public void copy(String text) {
        Clipboard.getSystemClipboard().setContent(Map.of(DataFormat.PLAIN_TEXT, text));
    }

    @Override
    public void open(Path path) {
        browse(path.toUri().toString());
        done("Opening " + path);
    }

    @Override
    public void browse(String url) {
        // JavaFX hands out its host services only through an application.
        Application services = new Application() {
            @Override
            public void start(Stage unused) {}
        };
        services.getHostServices().showDocument(url);
        done("Opening " + url);
    }

    @Override
    public void done(String text) {
        long count = ++doneCount;
        lastDone.set(Format.clip(text, 300));
        // An animation would do this too, but would wake the window for every frame until then.
        CompletableFuture.delayedExecutor(DONE_SECONDS, TimeUnit.SECONDS, Platform::runLater)
                .execute(() -> {
                    if (count == doneCount) {
                        lastDone.set("");
                    }
                });
    }

    @Override
    public void warn(String title, String text) {
        if (stage.isShowing()) {
            VBox notice =
                    new VBox(
                            Widgets.label(title, "heading", "bad"),
                            Widgets.wrapped(Widgets.label(Format.clip(text, 300)))) {
                        // The pop-up asks for a height without giving a width, which would leave no room for wrapped
                        // lines.
                        @Override
                        protected double computePrefHeight(double width) {
                            return super.computePrefHeight(NOTICE_WIDTH);
                        }
                    };
            notice.setPrefWidth(NOTICE_WIDTH);
            Notifications.create()
                    .owner(stage.getScene().getRoot())
                    .graphic(Widgets.styled(notice, "notice"))
                    .hideAfter(Duration.seconds(8))
                    .show();
        }
    }

    /** Shows a question with two buttons, and returns the one that says yes. */
    private Node show(Dialog<ButtonType> dialog, String question, Node content, String verb, Runnable agreed) {
        ButtonType yes = new ButtonType(verb, ButtonBar.ButtonData.OK_DONE);
        dialog.initOwner(stage);
        dialog.setTitle("Lanyard");
        dialog.getDialogPane()
                .setContent(Widgets.styled(
                        new VBox(Widgets.wrapped(Widgets.label(question, "heading")), content), "section", "question"));
        dialog.getDialogPane()
                .getButtonTypes()
                .addAll(yes, new ButtonType("Cancel", ButtonBar.ButtonData.CANCEL_CLOSE));
        dialog.setOnHidden(event -> {
            if (yes.equals(dialog.getResult())) {
                // Later, as a file chooser opened within the key press that closed this dialog crashes JavaFX on Linux.
                Platform.runLater(agreed);
            }
        });
        dialog.show();
        Node button = dialog.getDialogPane().lookupButton(yes);
        button.setId("agree");
        return button;
    }

    private static void pass(@Nullable File file, Consumer<Path> chosen) {
        if (file != null) {
            chosen.accept(file.toPath());
        }
    }
}
