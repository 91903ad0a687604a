package dev.lanyard.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Player;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.View;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A view that patches have taken past the limit on a whole one. */
class LargeViewsTest {
    private static final String ROW = "x".repeat(1_000_000);

    static final class Builders implements Controller {
        @RoomType(tickMillis = 50)
        static final class Site {
            int rows;
        }

        @Message(2)
        record Build(int rows) {}

        @Message(3)
        record Wall(List<String> rows) {}

        @Handle
        void build(Player player, Build build, Game game) {
            player.enter(game.roomWithSpace(Site.class));
            game.rooms(Site.class).get(0).state().rows += build.rows();
        }

        @OnTick
        void tick(Site site) {}

        @View
        Wall wall(Site site) {
            return new Wall(Collections.nCopies(site.rows, ROW));
        }
    }

    private final TestGame game = TestGame.of(Builders.class);
    private final TestPlayer ann = game.join("ann");

    @BeforeEach
    void buildPastTheLimit() {
        ann.send(new Builders.Build(16));
        ann.send(new Builders.Build(1));
        game.tick();
    }

    @Test
    void aRestoredWorldGoesOnPatchingIt() {
        game.restoreFromSnapshot();
        ann.send(new Builders.Build(1));
        game.tick();

        assertThat(ann.view(Builders.Wall.class).rows()).hasSize(18);
    }

    @Test
    void aNewcomerGoesWithoutAndIsTriedAgainOnceASecond() {
        TestPlayer bob = game.join("bob");
        assertThatThrownBy(() -> bob.send(new Builders.Build(0))).hasMessageContaining("the limit is 16 MiB");

        ann.send(new Builders.Build(-15));
        game.tick();
        assertThat(ann.view(Builders.Wall.class).rows()).hasSize(2);
        assertThat(bob.findView(Builders.Wall.class)).isEmpty();
        game.advance(Duration.ofSeconds(1));
        assertThat(bob.view(Builders.Wall.class).rows()).hasSize(2);
    }
}
