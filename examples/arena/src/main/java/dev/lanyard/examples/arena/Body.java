package dev.lanyard.examples.arena;

/** A disc of radius 1 that moves in the field. */
abstract class Body {
    /** The field is 32 wide, its walls are 1 thick and centred on its edge, and a body has radius 1. */
    static final float REACH = 14.5f;

    static final float DIAMETER = 2;

    float x;
    float y;
    float speedX;
    float speedY;

    static float length(float x, float y) {
        return (float) Math.sqrt(x * x + y * y);
    }

    static float clamp(float value, float limit) {
        return Math.max(-limit, Math.min(limit, value));
    }

    /** Speeds up for one tick, ending no faster than the limit. */
    final void accelerate(float rateX, float rateY, float limit) {
        speedX += rateX * Match.TICK_SECONDS;
        speedY += rateY * Match.TICK_SECONDS;
        float speed = speed();
        if (speed > limit) {
            speedX *= limit / speed;
            speedY *= limit / speed;
        }
    }

    final void advance() {
        x += speedX * Match.TICK_SECONDS;
        y += speedY * Match.TICK_SECONDS;
    }

    final float speed() {
        return length(speedX, speedY);
    }

    final float distanceTo(Body other) {
        return length(other.x - x, other.y - y);
    }

    final boolean touches(Body other) {
        return distanceTo(other) < DIAMETER;
    }

    /** The way to the other body, as a vector of length 1; +X if they are in the same place. */
    final Direction towards(Body other) {
        float distance = distanceTo(other);
        return distance < 1e-4f
                ? new Direction(1, 0)
                : new Direction((other.x - x) / distance, (other.y - y) / distance);
    }

    record Direction(float x, float y) {
        /** StrictMath gives the same digits on every machine, so a match replays exactly. */
        static Direction of(float degrees) {
            double radians = Math.toRadians(degrees);
            return new Direction((float) StrictMath.sin(radians), (float) StrictMath.cos(radians));
        }
    }
}
