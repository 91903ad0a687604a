package dev.lanyard.tools.cli;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.endpoint.AdminClient;
import dev.lanyard.supervisor.host.UserFolder;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say which server a command is about. */
final class ServerOptions {
    @Option(names = "--port", paramLabel = "N", description = "The port that players connect to (default: 19621).")
    private @Nullable String port;

    @Option(names = "--bind", paramLabel = "ADDRESS", description = "The address to listen on (default: all).")
    private @Nullable String bind;

    @Option(names = "--data", paramLabel = "DIR", description = "The folder for settings and logs (default: per game).")
    private @Nullable Path data;

    @Option(names = "--remember", description = "With --data: the game uses that folder from now on.")
    private boolean remember;

    @Option(names = "--set", paramLabel = "KEY=VALUE", description = "Overrides a setting of lanyard.toml.")
    private final Map<String, String> set = new LinkedHashMap<>();

    @Nullable
    Path data() {
        return data;
    }

    Settings overrides() {
        Map<String, String> values = new LinkedHashMap<>();
        // A value may come with the quotes that it has in the file.
        set.forEach((key, value) -> values.put(key.strip(), value.strip().replaceFirst("^\"(.*)\"$", "$1")));
        if (port != null) {
            values.put(Keys.PORT.key(), port);
        }
        if (bind != null) {
            values.put(Keys.BIND.key(), bind);
        }
        return new Settings(values);
    }

    Launch launch(String game) {
        Settings overrides = overrides();
        Launch launch = Launch.of(game).withOverrides(overrides);
        if (data == null && remember) {
            throw new ProblemException("--remember needs a folder.", "Name it with --data.");
        }
        Launch chosen = data == null ? launch : launch.withData(data);
        if (remember) {
            chosen.rememberData();
        }
        return chosen;
    }

    /** Gateways on one machine differ in their port, so by default each port has a data folder of its own. */
    Launch gateway(@Nullable String game) {
        Settings overrides = overrides();
        Path folder = data != null ? data : UserFolder.gateways().resolve("" + overrides.get(Keys.PORT));
        return (game == null
                        ? Launch.ofGateway(folder)
                        : Launch.of(game).withData(folder).only(Role.GATEWAY))
                .withOverrides(overrides);
    }

    /** Makes a call to the one running server that these options fit. */
    <T> T call(Call<T> call) {
        try {
            return call.on(data == null ? find() : new AdminClient(data));
        } catch (AccessDeniedException e) {
            throw new ProblemException(
                    "This user may not read " + e.getFile() + ".",
                    "Run the command as the user who started the server.");
        } catch (EOFException e) {
            throw new ProblemException("The server ended before it answered.", "See its log for why.");
        } catch (IOException e) {
            throw notRunning(data == null ? "" : " on the data folder " + data);
        }
    }

    interface Call<T> {
        T on(AdminClient server) throws IOException;
    }

    private AdminClient find() throws IOException {
        String suffix = ":" + overrides().get(Keys.PORT);
        List<AdminClient> servers = new ArrayList<>();
        for (AdminClient server : AdminClient.running(UserFolder.path())) {
            if (port == null || listensOn(suffix, server.status())) {
                servers.add(server);
            }
        }
        if (servers.isEmpty()) {
            throw notRunning(port == null ? "" : " on port " + port);
        }
        if (servers.size() > 1) {
            String folders =
                    servers.stream().map(server -> "" + server.dataFolder()).collect(Collectors.joining(", "));
            throw new ProblemException(
                    "Several servers are running, on " + folders + ".", "Choose one with --data or --port.");
        }
        return servers.get(0);
    }

    /** A game without a gateway of its own gives the addresses of others. */
    private static boolean listensOn(String suffix, Status status) {
        return status.processes().stream().anyMatch(process -> process.role() == Role.GATEWAY && !process.elsewhere())
                && status.addresses().stream().anyMatch(address -> address.endsWith(suffix));
    }

    private static ProblemException notRunning(String where) {
        return new ProblemException("No server is running" + where + ".", "Start one with lanyard serve.");
    }
}
