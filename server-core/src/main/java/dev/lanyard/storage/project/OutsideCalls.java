package dev.lanyard.storage.project;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The methods of Java and of common libraries that change something outside the game. */
final class OutsideCalls {
    /** A pattern for the start of {@code class.method(descriptor}, and what a call that fits does. */
    private record Rule(Pattern calls, String does) {
        Rule(String does, String... calls) {
            this(Pattern.compile(String.join("|", calls)), does);
        }
    }

    private static final List<Rule> RULES = List.of(
            new Rule(
                    "changes a file",
                    "java.nio.file.Files.(write|newOutputStream|newBufferedWriter|delete|move|create|set|copy(?!.*OutputStream))",
                    "java.io.File\\.(delete|renameTo|mkdir|create|set)",
                    "java.io.File(OutputStream|Writer)\\.",
                    "java.(io.Print(Stream|Writer)|util.Formatter).<init>\\(Ljava/(lang/String|io/File);",
                    "java.io.RandomAccessFile.(write|setLength)",
                    "java.nio.channels.((Asynchronous)?File|SeekableByte)Channel.(write|truncate|transferFrom)",
                    "java.util.prefs.Preferences.(put|remove|clear|flush)",
                    "javax.imageio.ImageIO.write.*Ljava/io/File;",
                    "com.fasterxml.jackson.[\\w.]+.writeValues?\\(Ljava/io/File;",
                    "org.apache.commons.io.FileUtils.(write|copy|move|delete|clean|force|touch|openOutput)",
                    "com.google.common.io.Files.(write|copy|move|touch|newWriter|as\\w+Sink)"),
            new Rule(
                    "uses the network",
                    "java.net.(Server|Datagram|Multicast)?Socket\\.",
                    "java.nio.channels.\\w*(Socket|Datagram)Channel\\.",
                    "javax.net.[\\w.]*SocketFactory.create",
                    "java.net.URL\\.(open|getContent)",
                    "javax?.net.(ssl.)?Https?URLConnection\\.",
                    "java.net.http.(HttpClient.send|WebSocket.send|WebSocket.Builder.build)",
                    "com.sun.net.httpserver.Https?Server\\.",
                    "okhttp3.Call.(execute|enqueue)",
                    "org.apache.(http|hc).[\\w.]+Client.execute"),
            new Rule(
                    "uses a database",
                    "java.sql.(DriverManager.getConnection|\\w*Statement.execute|Connection.commit)",
                    "(javax.sql|org.sqlite).\\w*DataSource.getConnection"),
            new Rule(
                    "starts a process",
                    "java.lang.(ProcessBuilder.start|Runtime.exec)",
                    "java.awt.Desktop.(browse|open)"),
            new Rule(
                    "starts work on another thread",
                    "java.lang.Thread(.Builder[\\w$]*)?.start",
                    "java.util.Timer.schedule",
                    "java.util.concurrent.(\\w*Executor(Service)?|ForkJoinPool).(execute|submit|invoke|schedule)",
                    "java.util.concurrent.Complet(ableFuture|ionStage).\\w+Async"));

    private OutsideCalls() {}

    /** Such as "changes a file". Empty for a method that is harmless or unknown. */
    static Optional<String> effectOf(ClassFile.Member method) {
        String call = method.owner() + "." + method.name() + method.descriptor();
        for (Rule rule : RULES) {
            if (rule.calls().matcher(call).lookingAt()) {
                return Optional.of(rule.does());
            }
        }
        return Optional.empty();
    }
}
