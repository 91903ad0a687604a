package dev.lanyard.supervisor.cluster;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.link.LinkKind;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The other supervisors on this server's Redis, if it has one. Used on the {@link SupervisorLoop} alone. */
public final class Cluster {
    private static final List<Setting<?>> SETTINGS =
            List.of(Keys.REDIS, Keys.BUS_PREFIX, Keys.REDIS_CERTIFICATE, Keys.BUS_TIMEOUT_SECONDS);

    private final Launch launch;
    private final SupervisorLoop loop;
    private final MergedLog log;
    private Settings joinedWith = Settings.DEFAULTS;
    private @Nullable Membership membership;

    public Cluster(Launch launch, SupervisorLoop loop, MergedLog log) {
        this.launch = launch;
        this.loop = loop;
        this.log = log;
    }

    /** Moves to the Redis that these settings name, or leaves if they name none. */
    public void join(
            Settings settings, LinkKind link, LocalNode local, Function<Command, CompletableFuture<Reply>> commands) {
        boolean same =
                SETTINGS.stream().allMatch(setting -> settings.get(setting).equals(joinedWith.get(setting)));
        // A membership that Redis has refused does not retry, so it is replaced.
        if (!same || problem().isPresent()) {
            close();
            joinedWith = settings;
            membership = link == LinkKind.REDIS ? new Membership(settings, launch, loop, log, local, commands) : null;
        }
    }

    /** Why Redis is out of reach, if it is. */
    public Optional<Problem> problem() {
        return Optional.ofNullable(membership).map(Membership::problem);
    }

    /** Asks for fresh {@link #reports}. */
    public Stream<CompletableFuture<Void>> poll() {
        return nodes().map(Node::poll);
    }

    public List<NodeReport> reports() {
        return nodes().flatMap(node -> node.report().stream())
                .sorted(Comparator.comparing(NodeReport::name))
                .toList();
    }

    public List<CompletableFuture<Reply>> askGateways(Command command, Duration patience) {
        return nodes().filter(Node::hasGateway)
                .map(node -> node.ask(command, patience))
                .toList();
    }

    private Stream<Node> nodes() {
        return Stream.ofNullable(membership).flatMap(joined -> joined.nodes().stream());
    }

    /** Sends the last log lines, and leaves. */
    public void close() {
        Membership joined = membership;
        membership = null;
        if (joined != null) {
            joined.close();
        }
    }
}
