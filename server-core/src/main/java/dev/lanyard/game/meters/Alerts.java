package dev.lanyard.game.meters;

import dev.lanyard.storage.database.StoreAlerts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lasting troubles that the host must see, each a banner until it is cleared. Any thread may use it. */
public final class Alerts implements StoreAlerts {
    private static final Logger LOG = LoggerFactory.getLogger(Alerts.class);

    private final Map<String, String> byTopic = new LinkedHashMap<>();

    /** Shows the text in place of the topic's last, and logs it if the topic had none. */
    @Override
    public synchronized void raise(String topic, String text) {
        if (byTopic.put(topic, text) == null) {
            LOG.error(text);
        }
    }

    @Override
    public synchronized void clear(String topic) {
        byTopic.remove(topic);
    }

    /** Oldest first. */
    public synchronized List<String> all() {
        return List.copyOf(byTopic.values());
    }
}
