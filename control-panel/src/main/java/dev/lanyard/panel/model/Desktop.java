package dev.lanyard.panel.model;

import java.nio.file.Path;
import java.util.function.Consumer;

/** What a view model needs from the person and the machine. Every call returns at once; a cancelled question calls nothing. */
public interface Desktop {
    /** Asks before something that cannot be undone. */
    void confirm(String question, String detail, String verb, Runnable confirmed);

    /** Explains something at length, and offers a harmless next step. */
    void offer(String title, String text, String verb, Runnable accepted);

    /** Asks for a line of text. */
    void ask(String question, String suggestion, String verb, Consumer<String> answered);

    /** Asks for an existing file whose name fits a pattern, such as {@code *.jar}. */
    void chooseFile(String title, String pattern, Consumer<Path> chosen);

    void chooseFolder(String title, Consumer<Path> chosen);

    void chooseFileToSave(String suggestedName, Consumer<Path> chosen);

    void copy(String text);

    /** Shows a file or folder in the system's own program. */
    void open(Path path);

    /** Shows a page in the system's browser. */
    void browse(String url);

    /** Says in the status bar that something has been done. */
    void done(String text);

    /** Raises a notification about something that went wrong. */
    void warn(String title, String text);
}
