package dev.lanyard.engine.world;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.Player;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.Saved;
import dev.lanyard.api.View;
import dev.lanyard.testkit.TestGame;
import dev.lanyard.testkit.TestPlayer;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RoomlessViewsTest {
    static final class Club implements Controller {
        @RoomType(matchmaking = true)
        static final class Desk {}

        @Saved
        static final class Score {
            int wins;
        }

        @GameState
        static final class Totals {
            int games;
        }

        @Message(2)
        record Award(String to) {}

        @Message(3)
        record Profile(int wins, boolean seated) {}

        @Message(4)
        record Played(int games) {}

        @Handle
        void award(Award award, Game game, Totals totals) {
            game.player(award.to()).orElseThrow().state(Score.class).wins++;
            totals.games++;
        }

        @View
        Profile profile(Score score, Player player) {
            return new Profile(score.wins, player.room().isPresent());
        }

        @View
        Played played(Totals totals) {
            return new Played(totals.games);
        }
    }

    private final TestGame game = TestGame.of(Club.class);
    private final TestPlayer ann = game.join("ann");
    private final TestPlayer bob = game.join("bob");

    @Test
    void aPlayerHasThemFromTheLoginAndHearsWhatOthersChange() {
        assertThat(ann.view(Club.Profile.class).wins()).isZero();

        bob.send(new Club.Award("ann"));

        assertThat(ann.view(Club.Profile.class).wins()).isEqualTo(1);
        assertThat(bob.view(Club.Profile.class).wins()).isZero();
        assertThat(List.of(ann, bob, game.join("cy")))
                .extracting(player -> player.view(Club.Played.class).games())
                .containsExactly(1, 1, 1);
    }

    @Test
    void theyOutlastRoomsDropsAndSnapshots() {
        ann.send(RoomRequest.joinOrCreate(Club.Desk.class, Map.of()));
        assertThat(ann.view(Club.Profile.class)).isEqualTo(new Club.Profile(0, true));
        ann.send(RoomRequest.leave());
        game.restoreFromSnapshot();
        assertThat(ann.view(Club.Profile.class)).isEqualTo(new Club.Profile(0, false));

        ann.drop();
        bob.send(new Club.Award("ann"));
        ann.comeBack();

        assertThat(ann.view(Club.Profile.class).wins()).isEqualTo(1);
        assertThat(ann.view(Club.Played.class).games()).isEqualTo(1);
    }

    static final class Clash implements Controller {
        @View
        Club.Played inside(Club.Desk desk) {
            return new Club.Played(1);
        }

        @View
        Club.Played outside() {
            return new Club.Played(2);
        }
    }

    @Test
    void oneCannotShareItsMessageWithARoomsView() {
        assertThatThrownBy(() -> TestGame.of(Clash.class)).hasMessageContaining("Clash.inside and Clash.outside");
    }
}
