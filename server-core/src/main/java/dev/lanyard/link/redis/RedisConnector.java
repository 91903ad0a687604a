package dev.lanyard.link.redis;

import dev.lanyard.admin.Problem;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.lettuce.core.ClientOptions;
import io.lettuce.core.MaintNotificationsConfig;
import io.lettuce.core.RedisClient;
import io.lettuce.core.RedisCommandExecutionException;
import io.lettuce.core.RedisURI;
import io.lettuce.core.SslOptions;
import io.lettuce.core.TimeoutOptions;
import io.lettuce.core.codec.ByteArrayCodec;
import io.lettuce.core.protocol.ProtocolVersion;
import io.lettuce.core.resource.ClientResources;
import io.lettuce.core.resource.EventLoopGroupProvider;
import io.netty.channel.EventLoop;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.IoEventLoop;
import io.netty.channel.nio.NioIoHandler;
import io.netty.resolver.DefaultAddressResolverGroup;
import io.netty.util.concurrent.EventExecutorGroup;
import io.netty.util.concurrent.Future;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Opens connections to the Redis that the settings name. It blocks, and nothing that it says has the password in it. */
final class RedisConnector implements AutoCloseable {
    /** How long one attempt to connect may take. */
    static final Duration PATIENCE = Duration.ofSeconds(10);

    private final RedisURI uri;
    private final ClientResources resources;
    private final RedisClient client;

    /** A connection could not be made. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        final transient Problem problem;

        /** Whether it takes other settings, not just time, to get further. */
        final boolean lasting;

        Failure(String cause, String remedy, boolean lasting) {
            super(cause);
            problem = new Problem(cause, remedy);
            this.lasting = lasting;
        }
    }

    /** The connections run on the given loop, so that a message crosses no thread on its way. */
    RedisConnector(Settings settings, Path data, EventLoop loop) throws Failure {
        // Lettuce picks its kind of channel by itself, and that has to fit the loop.
        boolean nativeLoop = !((IoEventLoop) loop).isIoType(NioIoHandler.class);
        System.setProperty("io.lettuce.core.epoll", "" + nativeLoop);
        System.setProperty("io.lettuce.core.kqueue", "" + nativeLoop);
        // Its debug lines show what is sent, passwords included.
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger("io.lettuce"))
                .setLevel(ch.qos.logback.classic.Level.OFF);
        try {
            uri = RedisURI.create(settings.get(Keys.REDIS));
        } catch (IllegalArgumentException | IllegalStateException mayQuoteThePassword) {
            throw new Failure(
                    Keys.REDIS.key() + " is not a usable URL.", "It must be " + Keys.REDIS.expected() + ".", true);
        }
        uri.setTimeout(PATIENCE);
        SslOptions tls = tls(settings.get(Keys.REDIS_CERTIFICATE), data);
        resources = ClientResources.builder()
                .eventLoopGroupProvider(new GivenLoop(loop))
                .eventExecutorGroup(loop)
                // The system's resolver also knows the names that machines on a LAN give themselves.
                .addressResolverGroup(DefaultAddressResolverGroup.INSTANCE)
                .commandLatencyRecorder(io.lettuce.core.metrics.CommandLatencyRecorder.disabled())
                .build();
        client = RedisClient.create(resources, uri);
        client.setOptions(ClientOptions.builder()
                // It would send commands again, and a request must never run twice.
                .autoReconnect(false)
                .protocolVersion(ProtocolVersion.RESP2)
                .maintNotificationsConfig(MaintNotificationsConfig.disabled())
                .timeoutOptions(TimeoutOptions.create())
                .sslOptions(tls)
                .build());
    }

    private static SslOptions tls(String certificate, Path data) throws Failure {
        SslOptions.Builder options = SslOptions.builder().jdkSslProvider();
        try {
            if (!certificate.isEmpty()) {
                options.trustManager(data.resolve(certificate).toFile()).build().createSslContextBuilder();
            }
            return options.build();
        } catch (IllegalArgumentException | IOException | GeneralSecurityException e) {
            throw new Failure(
                    "Cannot read a PEM certificate from " + certificate + ", which " + Keys.REDIS_CERTIFICATE.key()
                            + " names.",
                    "Give a full path, or one relative to " + data + ".",
                    true);
        }
    }

    /** Names this Redis in a message, without its password. */
    String name() {
        return "Redis at " + uri.getHost() + ":" + uri.getPort();
    }

    RedisConnection open(Collection<String> channels, RedisConnection.Listener listener) throws Failure {
        RedisConnection connection = new RedisConnection();
        try {
            // Fills the JDK's cache, so that the loop does not wait for a name server.
            InetAddress.getAllByName(uri.getHost());
            connection.publishOn(client.connect(ByteArrayCodec.INSTANCE));
            connection.listenOn(client.connectPubSub(ByteArrayCodec.INSTANCE), channels, listener);
            return connection;
        } catch (UnknownHostException | RuntimeException e) {
            connection.close();
            throw explain(e);
        }
    }

    private Failure explain(Throwable failure) {
        Throwable root = failure;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            root = cause;
            if (cause instanceof CertificateException) {
                return new Failure(
                        "The certificate of " + name() + " is not trusted, or is for another host.",
                        "Use the host name that it is for, and if it is your own, name it in "
                                + Keys.REDIS_CERTIFICATE.key() + ".",
                        true);
            }
        }
        if (root instanceof RedisCommandExecutionException) {
            // Only the error's first word, since the rest can quote the command.
            String word = String.valueOf(root.getMessage()).split(" ", 2)[0];
            return new Failure(
                    name() + " refused the connection (" + word + ").",
                    "Check the user and password in " + Keys.REDIS.key() + ", and what Redis allows them.",
                    !List.of("LOADING", "BUSY").contains(word));
        }
        String why = root instanceof UnknownHostException
                ? "unknown host"
                : Objects.toString(root.getMessage(), "the connection closed").replaceFirst(".*: ", "");
        return new Failure(
                name() + " cannot be reached (" + why + ").", "Start it, or check " + Keys.REDIS.key() + ".", false);
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Only a timer's thread is left to end.
    public void close() {
        resources.shutdown(0, 0, TimeUnit.SECONDS);
    }

    private record GivenLoop(EventLoop loop) implements EventLoopGroupProvider {
        @Override
        public <T extends EventLoopGroup> T allocate(Class<T> type) {
            return type.cast(loop.parent());
        }

        @Override
        public int threadPoolSize() {
            return 1;
        }

        @Override
        public Future<Boolean> release(EventExecutorGroup group, long quiet, long timeout, TimeUnit unit) {
            return shutdown(quiet, timeout, unit);
        }

        @Override
        public Future<Boolean> shutdown(long quiet, long timeout, TimeUnit unit) {
            return loop.newSucceededFuture(true);
        }
    }
}
