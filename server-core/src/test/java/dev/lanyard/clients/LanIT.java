package dev.lanyard.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.Programs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two machines on a network, as network namespaces from which no packet can get out. */
class LanIT {
    private static final String SCRIPT = """
            ip link set lo up
            ip link add docker0 type bridge && ip addr add 172.17.0.1/16 dev docker0
            ip link add corp0 type veth peer name wg0 && ip addr add 10.8.0.2/24 dev wg0
            ip link add wlp3s0 type veth peer name eth0 && ip addr add 192.168.1.23/24 dev wlp3s0
            for adapter in docker0 corp0 wg0 wlp3s0; do ip link set $adapter up; done

            unshare --net sleep 150 &
            phone=$!
            until [ "$(readlink /proc/$phone/ns/net)" != "$(readlink /proc/$$/ns/net)" ]; do sleep 0.01; done
            ip link set eth0 netns $phone
            nsenter -t $phone -n sh -ec 'ip addr add 192.168.1.50/24 dev eth0; ip link set eth0 up'

            "$@" serve "$GAME" &
            server=$!
            trap 'kill $phone $server; wait' EXIT
            nsenter -t $phone -n mono "$CLIENT" discover 19621
            until "$@" status | grep ' at '; do sleep 0.1; done
            """;

    @Test
    void aHostWithVpnAndContainerAdaptersShowsItsWifiAddressFirstAndIsFoundThereByBroadcast(@TempDir Path folder)
            throws IOException {
        Stream.of("ip", "nsenter", "mono").forEach(Programs::require);
        ProcessBuilder host = Lanyard.command(folder.resolve("home"), List.of());
        host.command()
                .addAll(0, List.of(Programs.require("unshare"), "--map-root-user", "--net", "sh", "-ec", SCRIPT, "sh"));
        host.environment()
                .put(
                        "GAME",
                        Fixtures.game(Playground.class, folder.resolve("tag")).toString());
        host.environment().put("CLIENT", Client.mono().program().toString());

        assertThat(Programs.run(host))
                .containsOnlyOnce("tag Json 192.168.1.23:19621 0")
                .containsPattern(" at 192.168.1.23:19621, .*10.8.0.2:19621.*127.0.0.1:19621");
    }
}
