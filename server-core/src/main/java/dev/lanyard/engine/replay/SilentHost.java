package dev.lanyard.engine.replay;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Player;
import dev.lanyard.api.Task;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.Outcome;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The host of a world that is being looked at. It starts nothing, saves nothing and sends nothing. */
class SilentHost implements Host {
    @Override
    public void send(long[] players, Class<?> type, Frame frame) {}

    @Override
    public void sendToEveryone(Class<?> type, Frame frame) {}

    @Override
    public void refuse(long player, int id, int code, String reason) {}

    @Override
    public void kicked(long player, String reason) {}

    @Override
    public void start(long number, Task<?> task) {}

    @Override
    public void save(Map<Long, Object> data) {}

    @Override
    public void acknowledgeSaves(long number, Record event) {}

    @Override
    public void failed(String what, Throwable failure) {}

    @Override
    public void log(Level level, String text) {}

    @Override
    public void entering(Handler handler, @Nullable Player player) {}

    @Override
    public void leaving(Handler handler, Outcome outcome, @Nullable Throwable failure) {}
}
