package dev.lanyard.panel.model;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Notes what a view model asks of the desktop, and answers as the test has arranged. */
public final class FakeDesktop implements Desktop {
    public final List<String> questions = new ArrayList<>();
    public final List<String> warnings = new ArrayList<>();
    public final List<String> done = new ArrayList<>();
    public boolean agrees = true;
    public String answer = "";
    public Path path;
    public String clipboard = "";
    public String browsed = "";

    @Override
    public void confirm(String question, String detail, String verb, Runnable confirmed) {
        ask(question + " " + detail, "", verb, text -> confirmed.run());
    }

    @Override
    public void offer(String title, String text, String verb, Runnable accepted) {
        confirm(title, text, verb, accepted);
    }

    @Override
    public void ask(String question, String suggestion, String verb, Consumer<String> answered) {
        questions.add(question);
        if (agrees) {
            answered.accept(answer);
        }
    }

    @Override
    public void chooseFile(String title, String pattern, Consumer<Path> chosen) {
        chosen.accept(path);
    }

    @Override
    public void chooseFolder(String title, Consumer<Path> chosen) {
        chosen.accept(path);
    }

    @Override
    public void chooseFileToSave(String suggestedName, Consumer<Path> chosen) {
        chosen.accept(path);
    }

    @Override
    public void copy(String text) {
        clipboard = text;
    }

    @Override
    public void open(Path opened) {
        path = opened;
    }

    @Override
    public void browse(String url) {
        browsed = url;
    }

    @Override
    public void done(String text) {
        done.add(text);
    }

    @Override
    public void warn(String title, String text) {
        warnings.add(title + ": " + text);
    }
}
