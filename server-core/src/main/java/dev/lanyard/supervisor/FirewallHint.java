package dev.lanyard.supervisor;

import dev.lanyard.admin.Disconnect;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Status;
import dev.lanyard.supervisor.host.JavaCommand;
import dev.lanyard.supervisor.host.Os;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What to try when other devices cannot connect.
 *
 * @param advice ends by introducing the command
 */
public record FirewallHint(String advice, String command) {
    static FirewallHint of(Os os, String java, String port) {
        return switch (os) {
            case WINDOWS ->
                new FirewallHint(
                        "Windows lets nobody in on a network that it calls Public: make this one Private in Settings >"
                                + " Network & internet. If you once cancelled the firewall's question about Java, tick"
                                + " it under \"Allow an app through Windows Firewall\". Or run as administrator:",
                        "netsh advfirewall firewall add rule name=Lanyard dir=in action=allow"
                                + " profile=private,domain program=\"" + java + ".exe\"");
            case MAC -> {
                String quoted = "'" + java.replace("'", "'\\''") + "'";
                yield new FirewallHint(
                        "If the firewall is on in System Settings > Network, let Lanyard's Java through:",
                        "sudo /usr/libexec/ApplicationFirewall/socketfilterfw --add " + quoted + " --unblockapp "
                                + quoted);
            }
            case LINUX ->
                new FirewallHint(
                        "If a firewall is on, open port " + port + " for TCP and UDP. With ufw, that is:",
                        "sudo ufw allow " + port);
        };
    }

    /** Follows one server's figures, and remembers whether another device has ever connected. */
    public static final class Watch {
        private boolean reached;

        /** The hint, if the server is open to other devices and none has come yet. */
        public Optional<FirewallHint> after(Status status) {
            List<String> own = status.addresses().stream().map(Watch::host).toList();
            if (reached || own.stream().allMatch(Watch::isLoopback)) {
                return Optional.empty();
            }
            reached = Stream.concat(
                            status.players().stream().map(PlayerStatus::address),
                            status.disconnects().stream().map(Disconnect::address))
                    .map(Watch::host)
                    .anyMatch(host -> !isLoopback(host) && !own.contains(host));
            String port = status.addresses().get(0).substring(own.get(0).length() + 1);
            return reached ? Optional.empty() : Optional.of(of(Os.current(), JavaCommand.JAVA, port));
        }

        private static String host(String address) {
            return address.replaceFirst(":\\d+$", "");
        }

        private static boolean isLoopback(String host) {
            return host.startsWith("127.") || host.equals("[::1]") || host.equals("localhost");
        }
    }
}
