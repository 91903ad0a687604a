package dev.lanyard.engine.state;

/**
 * The keys that say what plain JSON cannot. They come first in an object; a list that needs one is wrapped in an
 * object. A map's own key that starts with {@code @} gets a second one.
 */
final class Markers {
    /** Numbers an object that is met again. */
    static final String ID = "@id";

    /** Stands for the object with that number. */
    static final String REF = "@ref";

    /** The class, where the declared type does not say it. */
    static final String TYPE = "@type";

    /** The {@link Container}, where the declared type does not say it. */
    static final String AS = "@as";

    /** {@link #REVERSE} or {@link #OWN}, for a collection with a comparator. */
    static final String ORDER = "@order";

    /** The length of a shared array, which has to exist before its items can refer to it. */
    static final String SIZE = "@size";

    /** The wrapped list. */
    static final String ITEMS = "@items";

    /** A map's null key. */
    static final String NULL = "@null";

    static final String REVERSE = "reverse";
    static final String OWN = "own";

    private Markers() {}

    static String escape(String key) {
        return key.startsWith("@") ? "@" + key : key;
    }

    static String unescape(String key) {
        return key.startsWith("@@") ? key.substring(1) : key;
    }
}
