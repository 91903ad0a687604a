package dev.lanyard.simulation;

import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.SaveStore;
import dev.lanyard.storage.database.Saves;
import dev.lanyard.storage.database.Stamp;
import dev.lanyard.storage.database.StoreException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A database whose commits are whole and durable, as SQLite's are. */
final class MemorySaves implements SaveStore {
    private static final Pattern GOLD = Pattern.compile("\"gold\":(-?\\d+)");

    Runnable onStep = () -> {};
    boolean full;

    private final Map<List<String>, Save> disk = new LinkedHashMap<>();
    private final List<Saves.Commit> unwritten = new ArrayList<>();
    private Stamp stamp = Stamp.NONE;

    MemorySaves afterKill() {
        MemorySaves next = new MemorySaves();
        next.disk.putAll(disk);
        next.stamp = stamp;
        next.full = full;
        return next;
    }

    /** What has been made out of nothing, or lost, in the saves on disk. */
    int surplus() {
        int surplus = 0;
        for (Save save : disk.values()) {
            Matcher gold = GOLD.matcher(save.data());
            surplus += !gold.find() ? 0 : Integer.parseInt(gold.group(1)) - (save.isOfWorld() ? 0 : Market.START_GOLD);
        }
        return surplus;
    }

    Optional<Save> onDisk(String player) {
        return Optional.ofNullable(disk.get(List.of(player, player)));
    }

    @Override
    public List<Save> load(String player) {
        Map<List<String>, Save> latest = new LinkedHashMap<>(disk);
        unwritten.forEach(commit -> apply(commit, latest));
        return latest.values().stream()
                .filter(save -> save.player().equals(player))
                .toList();
    }

    @Override
    public List<Save> loadWorld() {
        return load("");
    }

    @Override
    public Stamp stamp() {
        return stamp;
    }

    @Override
    public void add(Saves.Commit commit) {
        unwritten.add(commit);
    }

    @Override
    public void write() {
        onStep.run();
        if (full && !unwritten.isEmpty()) {
            throw new StoreException("The disk is full.", null);
        }
        for (Saves.Commit commit : unwritten) {
            apply(commit, disk);
            stamp = commit.stamp();
        }
        unwritten.clear();
        onStep.run();
    }

    private static void apply(Saves.Commit commit, Map<List<String>, Save> rows) {
        commit.deleted().forEach(save -> rows.remove(save.key()));
        commit.saves().forEach(save -> rows.put(save.key(), save));
    }
}
