package dev.lanyard.engine.world;

import dev.lanyard.engine.definition.ViewDefinition;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The viewers who are not getting a view. Each is told once, until they have had it again. */
final class ViewFailures {
    /** Finding that a view is still too large takes encoding it, which a quick room cannot afford at every tick. */
    private static final long RETRY_MILLIS = 1000;

    private final World world;
    private final SyncOutput output;

    /** For each of a player's failed views, by its id, the game time from which it is tried again. */
    private final Map<LivePlayer, Map<Integer, Long>> retries = new HashMap<>();

    ViewFailures(World world, SyncOutput output) {
        this.output = output;
        this.world = world;
    }

    /** The view could not be made, and is tried again at the next change. */
    void threw(ViewDefinition view, List<LivePlayer> viewers) {
        viewers.forEach(viewer -> add(viewer, view, 0, "failed. The server's log says why."));
    }

    /** Says whether this is news for any of them. */
    boolean undeliverable(ViewDefinition view, List<LivePlayer> viewers, String why) {
        boolean news = false;
        for (LivePlayer viewer : viewers) {
            news |= add(viewer, view, world.now + RETRY_MILLIS, why);
        }
        return news;
    }

    private boolean add(LivePlayer viewer, ViewDefinition view, long retryAt, String why) {
        boolean news = retries.computeIfAbsent(viewer, first -> new HashMap<>()).put(view.id(), retryAt) == null;
        if (news && !output.isSilent()) {
            world.host.viewUnavailable(viewer.id(), describe(view, why));
        }
        return news;
    }

    static String describe(ViewDefinition view, String why) {
        return "The view " + view.handler().method().getReturnType().getSimpleName() + " " + why;
    }

    /** Those for whom the view has not failed, or is to be tried again. */
    List<LivePlayer> due(ViewDefinition view, List<LivePlayer> viewers) {
        if (retries.isEmpty()) {
            return viewers;
        }
        return viewers.stream()
                .filter(viewer -> retries.getOrDefault(viewer, Map.of()).getOrDefault(view.id(), 0L) <= world.now)
                .toList();
    }

    void retryNow() {
        retries.values().forEach(views -> views.replaceAll((id, retryAt) -> 0L));
    }

    void ended(ViewDefinition view, List<LivePlayer> viewers) {
        for (int i = 0; !retries.isEmpty() && i < viewers.size(); i++) {
            retries.computeIfPresent(viewers.get(i), (viewer, views) -> {
                views.remove(view.id());
                return views.isEmpty() ? null : views;
            });
        }
    }

    void forget(LivePlayer player) {
        retries.remove(player);
    }
}
