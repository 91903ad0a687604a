package dev.lanyard.panel.controllers;

import static java.util.stream.Collectors.joining;

import dev.lanyard.admin.HandlerStatus;
import java.util.List;
import java.util.stream.Stream;

/** The handlers' figures as a file that a spreadsheet opens safely. */
final class HandlerCsv {
    private static final String HEADER =
            "id,controller,method,kind,room,hits,hitsPerSecond,refused,errors,p50Nanos,p99Nanos,maxNanos,bytesIn,bytesOut";

    /** Without it, Excel reads UTF-8 as the system's legacy encoding. */
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    private HandlerCsv() {}

    static String of(List<HandlerRow> rows) {
        return Stream.concat(Stream.of(HEADER), rows.stream().map(HandlerCsv::line))
                .collect(joining("\r\n", BYTE_ORDER_MARK, "\r\n"));
    }

    private static String line(HandlerRow row) {
        HandlerStatus handler = row.status();
        return Stream.of(
                        handler.id() < 0 ? "" : handler.id(),
                        text(handler.controller()),
                        text(handler.method()),
                        text(handler.kind()),
                        text(handler.room()),
                        handler.hits(),
                        Math.round(row.rate().latest()),
                        handler.refused(),
                        handler.errors(),
                        handler.p50Nanos(),
                        handler.p99Nanos(),
                        handler.maxNanos(),
                        handler.bytesIn(),
                        handler.bytesOut())
                .map(String::valueOf)
                .collect(joining(","));
    }

    /** Quotes a text, with an apostrophe in front if a spreadsheet would run it as a formula. */
    private static String text(String text) {
        String inert = text.matches("(?s)\\s*[=+@-].*") ? "'" + text : text;
        return '"' + inert.replace("\"", "\"\"") + '"';
    }
}
