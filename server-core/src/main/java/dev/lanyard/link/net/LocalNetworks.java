package dev.lanyard.link.net;

import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.SocketException;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Tells the machine's neighbours from the internet. An instance belongs to one thread. */
public final class LocalNetworks {
    /** Listing adapters can take long, and the internet decides how often the question comes up. */
    private static final long REFRESH_NANOS = TimeUnit.MINUTES.toNanos(1);

    private static final List<IpSubnetFilterRule> VPN_RANGES = List.of(
            new IpSubnetFilterRule("100.64.0.0", 10, IpFilterRuleType.ACCEPT),
            new IpSubnetFilterRule("fc00::", 7, IpFilterRuleType.ACCEPT));

    private @Nullable List<IpSubnetFilterRule> ownSubnets;
    private long listedAt;

    /** Whether an address is loopback, private, link-local, carrier-grade NAT or in one of the machine's subnets. */
    public boolean contains(InetAddress address) {
        return address.isLoopbackAddress()
                || address.isSiteLocalAddress()
                || address.isLinkLocalAddress()
                || matches(VPN_RANGES, address)
                || matches(ownSubnets(), address);
    }

    private static boolean matches(List<IpSubnetFilterRule> definition, InetAddress address) {
        return definition.stream().anyMatch(rule -> rule.matches(new InetSocketAddress(address, 0)));
    }

    private List<IpSubnetFilterRule> ownSubnets() {
        if (ownSubnets == null || System.nanoTime() - listedAt > REFRESH_NANOS) {
            listedAt = System.nanoTime();
            try {
                ownSubnets = NetworkInterface.networkInterfaces()
                        .flatMap(adapter -> adapter.getInterfaceAddresses().stream())
                        // Some tunnels report no prefix, which would make the whole internet a neighbour.
                        .filter(own -> own.getNetworkPrefixLength() >= Byte.SIZE
                                && own.getNetworkPrefixLength()
                                        <= own.getAddress().getAddress().length * Byte.SIZE)
                        .map(own -> new IpSubnetFilterRule(
                                own.getAddress(), own.getNetworkPrefixLength(), IpFilterRuleType.ACCEPT))
                        .toList();
            } catch (SocketException noAdapters) {
                ownSubnets = List.of();
            }
        }
        return ownSubnets;
    }
}
