package dev.lanyard.supervisor;

/** The operating system, where it matters. */
enum Os {
    WINDOWS,
    MAC,
    LINUX;

    static Os current() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MAC : LINUX;
    }
}
