package dev.lanyard.gateway;

import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ParentPipe;
import dev.lanyard.link.control.ToChild;
import java.util.Optional;

/** The gateway process. */
public final class GatewayMain {
    private GatewayMain() {}

    public static void main(String[] arguments) throws InterruptedException {
        Parent parent = ParentPipe.open(Role.GATEWAY);
        if (!(parent.next() instanceof ToChild.Configure configuration)) {
            parent.exit(0);
            return;
        }
        GatewayServer server = new GatewayServer(configuration, parent);
        Optional<Problem> problem = server.start();
        if (problem.isPresent()) {
            parent.send(new FromChild.Failed(problem.get()));
            parent.exit(1);
            return;
        }
        boolean stopping = false;
        for (ToChild next = parent.next(); !parent.isGone(); next = parent.next()) {
            ToChild message = next;
            stopping |= message instanceof ToChild.Stop;
            server.loop.execute(() -> obey(message, server, parent));
        }
        if (!stopping) {
            // With no goodbye, clients keep trying to resume, and the next start may have their world.
            parent.exit(0);
            return;
        }
        server.loop.terminationFuture().await();
    }

    private static void obey(ToChild message, GatewayServer server, Parent parent) {
        Gateway gateway = server.gateway;
        if (message instanceof ToChild.Poll poll) {
            parent.send(gateway.report(poll.number()));
        } else if (message instanceof ToChild.Ask ask) {
            parent.send(new FromChild.Answer(ask.number(), gateway.execute(ask.command())));
        } else if (message instanceof ToChild.ReleaseGame) {
            gateway.releaseGame();
        } else if (message instanceof ToChild.Stop) {
            server.stop();
        }
    }
}
