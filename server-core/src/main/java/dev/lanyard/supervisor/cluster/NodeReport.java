package dev.lanyard.supervisor.cluster;

import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.link.control.FromChild;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one supervisor knows of its own processes.
 *
 * @param addresses those of its gateway, while that runs
 */
public record NodeReport(
        String name,
        List<String> addresses,
        List<ProcessStatus> processes,
        FromChild.@Nullable GatewayReport gateway,
        FromChild.@Nullable GameReport game) {}
