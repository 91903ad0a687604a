package dev.lanyard.admin;

/** Where a server, or one of its processes, is in its life. */
public enum Phase {
    STOPPED,
    STARTING,
    RUNNING,
    /** It ended unasked, and starts again after a pause. */
    RESTARTING,
    STOPPING,
    /** It is not running and will not be tried again until someone asks. */
    FAILED
}
