package dev.lanyard.supervisor.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
    @Test
    void theRealNetworkComesBeforeVpnsAndContainers() throws UnknownHostException {
        List<String> ranked = Addresses.ranked(List.of(
                adapter("lo", false, "127.0.0.1"),
                adapter("docker0", false, "172.17.0.1"),
                adapter("Hyper-V Virtual Ethernet Adapter", false, "172.20.0.1"),
                adapter("corp0", true, "10.8.0.2"),
                adapter("Tailscale Tunnel", false, "100.64.0.7"),
                adapter("Realtek PCIe GbE Family Controller", false, "169.254.3.4"),
                adapter("wlp3s0", false, "192.168.1.23")));
        assertThat(ranked).hasSize(7).startsWith("192.168.1.23").endsWith("169.254.3.4", "127.0.0.1");
    }

    /** The name sorts before the real adapter's and the address looks as local, so only its kind can put it second. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "br-4f2a",
                "docker0",
                "feth1234",
                "tailscale0",
                "utun4",
                "virbr0",
                "vmenet0",
                "vnic0",
                "wg0",
                "Cisco AnyConnect Virtual Miniport Adapter for Windows x64",
                "LogMeIn Hamachi Virtual Ethernet Adapter",
                "Microsoft Wi-Fi Direct Virtual Adapter",
                "TAP-Windows Adapter V9",
                "VirtualBox Host-Only Ethernet Adapter"
            })
    void aVirtualAdapterOfAnySystemIsOfferedSecond(String name) throws UnknownHostException {
        assertThat(Addresses.ranked(
                        List.of(adapter(name, false, "192.168.0.1"), adapter("wlp3s0", false, "192.168.1.23"))))
                .containsExactly("192.168.1.23", "192.168.0.1", "127.0.0.1");
    }

    @Test
    void aServerBoundToOneAddressShowsOnlyThat() {
        assertThat(Addresses.of("::1", 5)).containsExactly("[::1]:5");
    }

    private static Addresses.Adapter adapter(String name, boolean pointToPoint, String address)
            throws UnknownHostException {
        return new Addresses.Adapter(name, pointToPoint, InetAddress.getAllByName(address)[0]);
    }
}
