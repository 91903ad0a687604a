package dev.lanyard.tools.bots;

import java.util.Map;
import org.HdrHistogram.Histogram;

/**
 * A swarm's totals at one moment.
 *
 * @param online bots that are logged in
 * @param ended bots that could not connect, were refused or lost their place
 * @param resumes how often a bot has got its place back after a drop
 * @param errors error replies
 * @param problems how often each thing went wrong
 */
public record BotTotals(
        int online,
        int ended,
        long resumes,
        long sent,
        long received,
        long errors,
        Histogram requestMicros,
        Histogram heartbeatMicros,
        Map<String, Long> problems) {}
