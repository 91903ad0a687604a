package dev.lanyard.panel.mint;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.Player;
import dev.lanyard.api.Saved;

/** A game that saves. */
public final class Mint implements Controller {
    public static final int EARN = 10;

    @Saved
    static final class Purse {
        long gold;
    }

    @Message(EARN)
    record Earn(long gold) {}

    @Handle
    void earn(Player player, Earn earn, Purse purse) {
        purse.gold += earn.gold();
        player.send(earn);
    }
}
