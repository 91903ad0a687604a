package dev.lanyard.installers.system;

/** The systems that have a package, and where things are in each one's image: the folder that gets installed. */
public enum Platform {
    WINDOWS("Lanyard", "app", "app/lanyard.cmd", "Lanyard.exe"),
    MACOS("Lanyard.app", "Contents/app", "Contents/app/lanyard", "Contents/MacOS/Lanyard"),
    LINUX("lanyard", "app", "lanyard", "lanyard");

    public final String image;
    public final String app;
    public final String consoleLauncher;
    public final String panelLauncher;

    Platform(String image, String app, String consoleLauncher, String panelLauncher) {
        this.image = image;
        this.app = app;
        this.consoleLauncher = consoleLauncher;
        this.panelLauncher = panelLauncher;
    }

    public static Platform current() {
        String name = System.getProperty("os.name");
        return name.startsWith("Windows") ? WINDOWS : name.startsWith("Mac") ? MACOS : LINUX;
    }

    public static boolean isArm() {
        return System.getProperty("os.arch").equals("aarch64");
    }
}
