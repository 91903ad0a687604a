package dev.lanyard.tools.replay;

import dev.lanyard.admin.Past;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.link.control.Daemons;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** The replay process. It answers calls on its standard input until that ends. */
public final class PastMain {
    private final OutputStream out = ReplayJvm.takeOutput();
    private final Executor threads = Executors.newCachedThreadPool(Daemons.named("past"));
    private final Map<Long, CompletableFuture<Void>> searches = new ConcurrentHashMap<>();

    private PastMain() {}

    public static void main(String[] arguments) throws IOException {
        try {
            new PastMain().serve(PastSource.parse(List.of(arguments)));
        } finally {
            // The game's code may hang, or have started threads.
            Runtime.getRuntime().halt(0);
        }
    }

    private void serve(PastSource source) throws IOException {
        CompletableFuture<LocalPast> past = CompletableFuture.supplyAsync(() -> new LocalPast(source), threads);
        ControlCodec in = new ControlCodec(System.in, OutputStream.nullOutputStream());
        for (PastMessages.Call call; (call = in.read(PastMessages.Call.class)) != null; ) {
            take(call, past);
        }
        var unused = past.thenAccept(LocalPast::close);
    }

    private void take(PastMessages.Call call, CompletableFuture<LocalPast> past) {
        long id = call.id();
        if (call.method().equals(PastMessages.CANCEL)) {
            Optional.ofNullable(searches.remove(id)).ifPresent(search -> search.cancel(false));
            return;
        }
        try {
            if (call.method().equals(PastMessages.CHANGES)) {
                search(call, past.join());
            } else {
                threads.execute(() -> answer(call, past));
            }
        } catch (CompletionException e) {
            send(PastMessages.Result.failed(id, e));
        }
    }

    private void search(PastMessages.Call call, Past past) {
        long id = call.id();
        CompletableFuture<Void> search = past.changes(
                call.arguments().get(0).asText(),
                call.arguments().get(1).asText(),
                batch -> send(new PastMessages.Result(id, PastMessages.JSON.valueToTree(batch), null, true)));
        searches.put(id, search);
        var unused = search.whenComplete((done, failure) -> {
            searches.remove(id);
            send(
                    failure != null
                            ? PastMessages.Result.failed(id, failure)
                            : new PastMessages.Result(id, null, null, false));
        });
    }

    private void answer(PastMessages.Call call, CompletableFuture<LocalPast> past) {
        try {
            Method method = Stream.of(Past.class.getMethods())
                    .filter(candidate -> candidate.getName().equals(call.method()))
                    .findFirst()
                    .orElseThrow();
            Object[] arguments = new Object[method.getParameterCount()];
            Arrays.setAll(
                    arguments,
                    i -> PastMessages.JSON.convertValue(call.arguments().get(i), method.getParameterTypes()[i]));
            Object value = method.invoke(past.join(), arguments);
            send(new PastMessages.Result(call.id(), PastMessages.JSON.valueToTree(value), null, false));
        } catch (ReflectiveOperationException | RuntimeException e) {
            send(PastMessages.Result.failed(call.id(), e));
        }
    }

    private synchronized void send(PastMessages.Result result) {
        try {
            ControlCodec.write(out, PastMessages.Result.class, result);
        } catch (IOException parentIsGone) {
            // Standard input ends too.
        }
    }
}
