package dev.lanyard.gateway.transport;

import dev.lanyard.admin.Problem;
import dev.lanyard.gateway.limits.MemoryBudget;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Settings;
import io.netty.buffer.ByteBufAllocator;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslProvider;
import io.netty.handler.ssl.util.InsecureTrustManagerFactory;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The server's certificate. Handshakes take milliseconds of arithmetic, so that part runs off the event loop. */
public final class Tls {
    /** A handshake needs two; the rest is slack. */
    private static final int TRIAL_ROUNDS = 4;

    /** The host names and addresses that the certificate is for. */
    public final List<String> names;

    private final SslContext context;

    /** A connection has one task here at a time, so the limit on connections bounds the queue. */
    private final Executor handshakes = Executors.newSingleThreadExecutor(new DefaultThreadFactory("tls", true));

    /** The certificate or its key cannot be used. */
    public static final class UnusableException extends Exception {
        private static final long serialVersionUID = 1;

        public final transient Problem problem;

        UnusableException(String what, String remedy) {
            super(what);
            problem = new Problem(what, remedy);
        }
    }

    private Tls(SslContext context, List<String> names) {
        this.context = context;
        this.names = names;
    }

    /** Reads the files that the settings name, relative to the data folder. Null if they name none. */
    public static @Nullable Tls load(Settings settings, Path data) throws UnusableException {
        if (settings.get(Keys.TLS_CERTIFICATE).isEmpty()
                && settings.get(Keys.TLS_KEY).isEmpty()) {
            return null;
        }
        InputStream certificate = read(Keys.TLS_CERTIFICATE, settings, data);
        InputStream key = read(Keys.TLS_KEY, settings, data);
        SslContext context;
        try {
            context = SslContextBuilder.forServer(certificate, key)
                    .sslProvider(SslProvider.JDK)
                    .build();
        } catch (IllegalArgumentException | IOException e) {
            if (e.getCause() instanceof CertificateException) {
                throw new UnusableException(
                        Keys.TLS_CERTIFICATE.key() + " is not a PEM certificate.",
                        "Name a file with BEGIN CERTIFICATE in it, such as fullchain.pem.");
            }
            throw new UnusableException(
                    Keys.TLS_KEY.key() + " is not a PEM key that starts with BEGIN PRIVATE KEY.",
                    "Convert it with: openssl pkcs8 -topk8 -nocrypt -in OLD -out NEW");
        }
        return new Tls(context, tryOut(context));
    }

    private static InputStream read(Setting<String> setting, Settings settings, Path data) throws UnusableException {
        String name = settings.get(setting);
        if (name.isEmpty()) {
            throw new UnusableException(
                    "TLS needs both a certificate and its key, but " + setting.key() + " is empty.",
                    "Set both in Settings, or neither.");
        }
        try {
            return new ByteArrayInputStream(Files.readAllBytes(data.resolve(name)));
        } catch (IOException | InvalidPathException e) {
            throw new UnusableException(
                    "Cannot read " + name + ", which " + setting.key() + " names.",
                    "Give a full path, or one relative to " + data + ".");
        }
    }

    /**
     * Shakes hands with itself in memory, and returns the names that a client sees. Nothing else shows a key of another
     * certificate before a player does.
     */
    private static List<String> tryOut(SslContext context) throws UnusableException {
        try {
            SslHandler asking = SslContextBuilder.forClient()
                    .sslProvider(SslProvider.JDK)
                    .trustManager(InsecureTrustManagerFactory.INSTANCE)
                    .endpointIdentificationAlgorithm(null)
                    .build()
                    .newHandler(ByteBufAllocator.DEFAULT);
            EmbeddedChannel client = new EmbeddedChannel(asking);
            EmbeddedChannel server = new EmbeddedChannel(context.newHandler(ByteBufAllocator.DEFAULT));
            for (int round = 0; round < TRIAL_ROUNDS; round++) {
                carry(client, server);
                carry(server, client);
            }
            return namesIn((X509Certificate) asking.engine().getSession().getPeerCertificates()[0]);
        } catch (IOException | DecoderException | CertificateException e) {
            throw new UnusableException(
                    Keys.TLS_KEY.key() + " does not work with " + Keys.TLS_CERTIFICATE.key() + " (" + e.getMessage()
                            + ").",
                    "Use the key that the certificate was made for.");
        }
    }

    private static List<String> namesIn(X509Certificate certificate) throws CertificateException {
        return Stream.ofNullable(certificate.getSubjectAlternativeNames())
                .flatMap(Collection::stream)
                .map(typeAndName -> typeAndName.get(1).toString())
                .toList();
    }

    private static void carry(EmbeddedChannel from, EmbeddedChannel to) {
        for (Object bytes; (bytes = from.readOutbound()) != null; ) {
            to.writeInbound(bytes);
        }
    }

    SslHandler newHandler(ByteBufAllocator allocator, MemoryBudget.Account memory) {
        return new TlsHandler(context.newEngine(allocator), handshakes, memory);
    }

    /** Closes past the TLS handler, if there is one, which would keep the socket and its memory while it said goodbye. */
    @SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
    static void closeAtOnce(Channel channel) {
        ChannelHandlerContext tls = channel.pipeline().context(SslHandler.class);
        (tls == null ? channel : tls).close();
    }
}
