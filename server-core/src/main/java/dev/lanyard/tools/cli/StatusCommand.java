package dev.lanyard.tools.cli;

import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.cfg.EnumFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.lanyard.admin.Status;
import dev.lanyard.supervisor.endpoint.AdminClient;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** {@code lanyard status}. */
@Command(
        name = "status",
        description = "Shows the processes, players and counters of the running server.",
        sortOptions = false)
final class StatusCommand implements Callable<Integer> {
    @Option(names = "--json", description = "Prints everything, as JSON.")
    private boolean json;

    @Mixin
    private final ServerOptions options = new ServerOptions();

    @Override
    public Integer call() throws IOException {
        Status status = options.call(AdminClient::status);
        System.out.println(json ? json(status) : StatusText.of(status));
        return 0;
    }

    /** In ASCII, which no console's code page can spoil. */
    static String json(Status status) throws IOException {
        return JsonMapper.builder()
                .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
                .enable(SerializationFeature.INDENT_OUTPUT)
                .build()
                .writeValueAsString(status);
    }
}
