package dev.lanyard.engine.world;

import java.util.random.RandomGenerator;

/** SplitMix64, whose whole state is one number that a snapshot can hold. The JDK's generators do not give theirs out. */
final class GameRandom implements RandomGenerator {
    long state;

    GameRandom(long state) {
        this.state = state;
    }

    @Override
    public long nextLong() {
        state += 0x9e3779b97f4a7c15L;
        long mixed = (state ^ (state >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
