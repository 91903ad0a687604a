package dev.lanyard.supervisor.host;

/** The operating system, where it matters. */
public enum Os {
    WINDOWS,
    MAC,
    LINUX;

    public static Os current() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MAC : LINUX;
    }
}
