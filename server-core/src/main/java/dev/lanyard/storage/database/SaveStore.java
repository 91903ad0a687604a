package dev.lanyard.storage.database;

import java.util.List;

/** What a running game needs of its saves. All but {@link #add} wait for the disk. */
public interface SaveStore {
    /** A player's characters, oldest first, with the latest data whether or not it has been written. */
    List<Save> load(String player);

    /** The same for the parts of the saved world. */
    List<Save> loadWorld();

    /** The instant that the saves on disk are of. */
    Stamp stamp();

    /** Takes a commit for the next {@link #write}. */
    void add(Saves.Commit commit);

    /** Returns when all that was added before the call is on disk. */
    void write();
}
