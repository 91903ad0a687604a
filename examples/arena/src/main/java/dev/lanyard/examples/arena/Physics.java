package dev.lanyard.examples.arena;

import java.util.List;

/** Moves a match on by one tick. */
final class Physics {
    private Physics() {}

    static void step(Match match) {
        match.runTime += Match.TICK_MILLIS;
        List<Unit> units = List.copyOf(match.units.values());
        units.forEach(Unit::move);
        for (int i = 0; i < units.size(); i++) {
            for (int j = 0; j < i; j++) {
                if (units.get(i).touches(units.get(j))) {
                    units.get(i).bounceOff(units.get(j));
                }
            }
        }
        units.forEach(Unit::slideAlongWalls);

        // Those that exploded have been in one snapshot, which is their last.
        match.balls.removeIf(ball -> ball.exploded);
        match.balls.forEach(Ball::move);
        match.balls.forEach(ball -> collide(ball, units, match.balls));
        units.forEach(unit -> cast(unit, match));
    }

    private static void collide(Ball ball, List<Unit> units, List<Ball> balls) {
        for (Unit unit : units) {
            if (ball.isDangerous() && ball.touches(unit)) {
                ball.explodeOn(unit);
            }
        }
        for (Ball other : balls) {
            if (other != ball && ball.isDangerous() && other.isDangerous() && ball.touches(other)) {
                ball.exploded = true;
                other.exploded = true;
            }
        }
    }

    private static void cast(Unit unit, Match match) {
        unit.castBall = "";
        if (unit.casting != null) {
            unit.castBall = "ball-" + ++match.lastBall;
            match.balls.add(Ball.castBy(unit, unit.casting, unit.castBall));
            unit.casting = null;
        }
    }
}
