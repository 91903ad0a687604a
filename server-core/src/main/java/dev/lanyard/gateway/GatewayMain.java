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
        Gateway gateway = new Gateway(configuration, parent);
        Optional<Problem> problem = gateway.start();
        if (problem.isPresent()) {
            parent.send(new FromChild.Failed(problem.get()));
            parent.exit(1);
            return;
        }
        do {
            ToChild message = parent.next();
            gateway.loop.execute(() -> obey(message, gateway, parent));
        } while (!parent.isGone());
        gateway.loop.execute(gateway::stop);
        gateway.loop.terminationFuture().await();
    }

    private static void obey(ToChild message, Gateway gateway, Parent parent) {
        if (message instanceof ToChild.Poll poll) {
            parent.send(gateway.report(poll.number()));
        } else if (message instanceof ToChild.Ask ask) {
            parent.send(new FromChild.Answer(ask.number(), gateway.execute(ask.command())));
        } else if (message instanceof ToChild.ReleaseGame) {
            gateway.releaseGame();
        } else if (message instanceof ToChild.Stop) {
            gateway.stop();
        }
    }
}
