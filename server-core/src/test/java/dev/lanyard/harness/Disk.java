package dev.lanyard.harness;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;

/** Keeps every file of a process from growing, which is how a full disk looks to it. */
public final class Disk {
    private Disk() {}

    public static void fill(ProcessHandle process) throws IOException, InterruptedException {
        limit(process, "1");
    }

    public static void free(ProcessHandle process) throws IOException, InterruptedException {
        limit(process, "unlimited");
    }

    private static void limit(ProcessHandle process, String bytes) throws IOException, InterruptedException {
        Programs.require("prlimit");
        assertThat(new ProcessBuilder("prlimit", "--pid", "" + process.pid(), "--fsize=" + bytes + ":")
                        .start()
                        .waitFor())
                .isZero();
    }
}
