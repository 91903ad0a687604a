package dev.lanyard.supervisor.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.Supervisor;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NetworkSharesIT {
    /** On loopback, so that nothing would be reached if the refusal broke. */
    private static final String SHARE = "\\\\127.0.0.1\\games\\quest";

    @TempDir
    Path folder;

    @Test
    void sharesAreKnownByTheirAddressOrTheirFileSystem() {
        assertThat(List.of(SHARE, "\\\\?\\UNC\\nas\\games", "/home/ann/smb:/nas/games"))
                .allMatch(NetworkShares::isAddress);
        assertThat(List.of("C:\\games", "\\\\?\\C:\\games", "//home/ann", "/home/nfs/smb"))
                .noneMatch(NetworkShares::isAddress);
        assertThat(List.of("nfs", "nfs4", "cifs", "smbfs", "fuse.sshfs")).allMatch(NetworkShares::isNetworkType);
        assertThat(List.of("ext4", "apfs", "overlay", "fuseblk", "NTFS")).noneMatch(NetworkShares::isNetworkType);
    }

    @Test
    void aDataFolderOnAShareIsRefusedBeforeAnythingIsWritten() {
        assertThat(start(Launch.of(folder.toString()).withData(folder.resolve(SHARE))))
                .contains("The data folder", "is on a network share", "--data or LANYARD_HOME");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anAccountsFileOnAShareIsRefused() {
        Settings settings = Settings.DEFAULTS.with(Keys.BIND, "127.0.0.1").with(Keys.ACCOUNTS_FILE, SHARE + ".db");

        assertThat(start(Launch.of(folder.toString()).withData(folder).withOverrides(settings)))
                .contains("is on a network share", "login.accountsFile");
    }

    private static String start(Launch launch) {
        try (Supervisor server = new Supervisor(launch)) {
            return server.execute(new Command.Start()).join().text();
        }
    }
}
