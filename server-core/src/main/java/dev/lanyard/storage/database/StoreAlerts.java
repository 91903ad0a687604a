package dev.lanyard.storage.database;

/** Where the store tells the host of troubles that no caller is there to hear of. Any thread may call it. */
public interface StoreAlerts {
    void raise(String topic, String text);

    void clear(String topic);
}
