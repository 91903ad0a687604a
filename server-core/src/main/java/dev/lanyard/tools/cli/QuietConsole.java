package dev.lanyard.tools.cli;

import ch.qos.logback.classic.BasicConfigurator;
import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;

/** Logback's set-up in a command or a game's test. Its own default would print Netty's debug lines among the output. */
public final class QuietConsole extends BasicConfigurator {
    @Override
    public ExecutionStatus configure(LoggerContext loggers) {
        super.configure(loggers);
        loggers.getLogger(Logger.ROOT_LOGGER_NAME).setLevel(Level.INFO);
        return ExecutionStatus.DO_NOT_INVOKE_NEXT_IF_ANY;
    }
}
