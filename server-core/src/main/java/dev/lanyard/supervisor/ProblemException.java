package dev.lanyard.supervisor;

import dev.lanyard.admin.Problem;

/** Something that the user can put right. */
public final class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    public ProblemException(String cause, String remedy) {
        super(cause + " " + remedy);
        this.problem = new Problem(cause, remedy);
    }

    public Problem problem() {
        return problem;
    }
}
