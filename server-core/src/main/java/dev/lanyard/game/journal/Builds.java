package dev.lanyard.game.journal;

import java.util.Set;

/** The builds that journals ran on. */
public interface Builds {
    /** Throws {@link ProblemException} or {@link GameException} if it is gone, untrusted or no longer loads. */
    Code open(String id);

    void keepOnly(Set<String> ids);

    long bytes();
}
