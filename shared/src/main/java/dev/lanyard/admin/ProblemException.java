package dev.lanyard.admin;

/** Something that the user can put right. */
public final class ProblemException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Problem problem;

    public ProblemException(String cause, String remedy) {
        this(new Problem(cause, remedy));
    }

    public ProblemException(Problem problem) {
        super(problem.cause() + " " + problem.remedy());
        this.problem = problem;
    }

    public Problem problem() {
        return problem;
    }
}
