package dev.lanyard.panel.controllers;

import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.panel.model.Series;
import java.util.List;

/** A handler, with its hits per second over the last minute. */
record HandlerRow(HandlerStatus status, Series rate) {
    static Object key(HandlerStatus handler) {
        return List.of(handler.controller(), handler.method(), handler.kind(), handler.room(), handler.id());
    }

    String name() {
        return status.controller() + "." + status.method();
    }

    /** The id that it handles, or else the event. */
    String trigger() {
        return status.id() >= 0 ? String.valueOf(status.id()) : status.kind();
    }
}
