package dev.lanyard.admin;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Makes a {@link Command}'s record, or a static method that returns a command, a subcommand of {@code lanyard ctl}. */
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.TYPE, ElementType.METHOD})
public @interface Ctl {
    /**
     * The subcommand's name, then a word for each parameter, as in {@code kick NAME [REASON...]}.
     *
     * <ul>
     *   <li>A word in capitals is a {@code String} or an {@code int}. In brackets, it is a string that may be empty.
     *   <li>With dots it takes the remaining words, as one {@code String} or as a {@code List}.
     *   <li>A small word in brackets is a {@code boolean} that tells whether that word was written.
     *   <li>A final {@code [anyway]} is no parameter: it wraps the command in {@link Command.Anyway}.
     * </ul>
     */
    String usage();

    /** For {@code lanyard ctl --help}. */
    String help();
}
