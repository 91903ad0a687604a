package dev.lanyard.engine.world;

import dev.lanyard.engine.codec.FrameworkMessages;
import dev.lanyard.engine.protocol.Frame;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Brings clients up to date with their rooms, room lists and views, once for however many events have run. */
final class Sync {
    final Views views;
    final RoomUpdates news;
    final CallAnswers answers;

    private final World world;

    /** Players who have changed rooms, or have come back and may have missed anything. */
    private final Set<LivePlayer> moved = new LinkedHashSet<>();

    private boolean silent;

    Sync(World world) {
        this.world = world;
        views = new Views(world);
        news = new RoomUpdates(world);
        answers = new CallAnswers(world);
    }

    void joined(LivePlayer player) {
        tellTime(List.of(player), world.now);
        views.roomless.changed(player);
    }

    /** Sets these clients' copies of the game's clock. */
    void tellTime(Collection<LivePlayer> players, long now) {
        long[] ids = players.stream()
                .filter(LivePlayer::isViewing)
                .mapToLong(LivePlayer::id)
                .toArray();
        if (ids.length > 0) {
            world.host.sendTime(
                    ids, world.definition.codec().encode(new FrameworkMessages.GameTime((int) (now / 1000), (int)
                            (now % 1000))));
        }
    }

    void moved(LivePlayer player) {
        if (player.info.sync()) {
            Views.assume(
                    player,
                    player.baselines.keySet().stream()
                            .filter(id -> !views.roomless.has(id))
                            .toList());
            moved.add(player);
            views.failures.forget(player);
            views.roomless.changed(player);
        }
    }

    /** Anything that the player was sent may have been lost, the end of a view too. */
    void startOver(LivePlayer player) {
        if (player.info.sync()) {
            Views.assume(player, world.definition.viewIds());
        }
        moved(player);
        news.listAfresh(player);
        tellTime(List.of(player), world.now);
    }

    /** Tells a player who has just left the world, since a change of character leaves their client connected. */
    void left(LivePlayer player) {
        views.failures.forget(player);
        if (moved.remove(player) && player.isViewing()) {
            news.moved(player);
        }
        if (player.isViewing()) {
            views.moved(player);
        }
    }

    boolean isDue() {
        return !moved.isEmpty() || news.isDue() || views.isDue();
    }

    void run() {
        List<LivePlayer> players = moved.stream().filter(LivePlayer::isViewing).toList();
        moved.clear();
        players.forEach(news::moved);
        news.sync();
        players.forEach(views::moved);
        views.sync();
    }

    /** Brings one client up to date ahead of the rest. A newcomer to a room has to hear of the room first. */
    void hurry(LivePlayer player) {
        if (!moved.isEmpty() || news.concerns(player)) {
            run();
        }
        views.hurry(player);
    }

    /** Works out what the players of a restored world were last sent, and sends nothing. */
    void catchUp() {
        silent = true;
        run();
        silent = false;
    }

    boolean isSilent() {
        return silent;
    }

    /** Sends one of the framework's own messages. */
    void tell(List<LivePlayer> recipients, Class<?> type, Frame frame) {
        if (!silent) {
            world.host.send(recipients.stream().mapToLong(LivePlayer::id).toArray(), type, frame);
        }
    }

    /** Sends the views of a room that has just ticked. A newcomer has to hear of the room first. */
    void ticked(LiveRoom<?> room) {
        if (moved.isEmpty()) {
            views.update(room);
        } else {
            views.changed(room);
            run();
        }
    }

    /** Marks every room and player as changed. */
    void expectChanges() {
        views.failures.retryNow();
        world.rooms.values().forEach(views::changed);
        world.players.values().forEach(views.roomless::changed);
    }
}
