package dev.lanyard.supervisor.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class MergedLogTest {
    @Test
    void linesComeOutInTimeOrderAndAreReplayedToALateListener() {
        List<LogLine> seen = new ArrayList<>();
        MergedLog log = new MergedLog();
        log.addAll(List.of(at(2), at(3), at(1)));
        log.close();
        log.subscribe(seen::addAll);
        assertThat(seen).extracting(LogLine::time).containsExactly(1L, 2L, 3L);
    }

    private static LogLine at(long time) {
        return new LogLine(time, Role.GAME, Level.INFO, null, "text", null);
    }
}
