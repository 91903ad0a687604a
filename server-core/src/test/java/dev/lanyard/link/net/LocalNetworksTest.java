package dev.lanyard.link.net;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.UnknownHostException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Addresses are only compared here; nothing is sent to them. */
class LocalNetworksTest {
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1,true",
        "::1,true",
        "192.168.1.20,true",
        "10.1.2.3,true",
        "172.16.0.1,true",
        "169.254.3.4,true",
        "100.101.102.103,true",
        "fd7a::1,true",
        "fe80::1,true",
        "203.0.113.9,false",
        "100.128.0.1,false",
        "2001:db8::1,false"
    })
    void neighboursAreToldFromTheInternet(String address, boolean local) throws UnknownHostException {
        assertThat(new LocalNetworks().contains(InetAddress.getByName(address))).isEqualTo(local);
    }
}
