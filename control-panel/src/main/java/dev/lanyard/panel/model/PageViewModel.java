package dev.lanyard.panel.model;

import javafx.beans.value.ObservableValue;

/** A page's view model, which works only while its page is on the screen. */
public abstract class PageViewModel {
    private boolean shown;

    public void setShown(boolean shown) {
        this.shown = shown;
        if (shown) {
            refresh();
        }
    }

    /** Brings what the page shows up to date. */
    protected abstract void refresh();

    protected final void refreshOn(ObservableValue<?>... sources) {
        for (ObservableValue<?> source : sources) {
            source.addListener((observed, before, now) -> {
                if (shown) {
                    refresh();
                }
            });
        }
    }
}
