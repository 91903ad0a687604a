package dev.lanyard.panel;

import static dev.lanyard.harness.ServeProcess.patiently;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Role;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

/** {@code lanyard} with no command, in a process of its own. */
class PanelProcessIT {
    private static final List<String> IMAGINARY_SCREEN = List.of(
            "-Dglass.platform=Monocle",
            "-Dmonocle.platform=Headless",
            "-Dprism.order=sw",
            "-Dheadless.geometry=1920x1080-32");

    @Test
    void killingThePanelLeavesNothingRunningAndSaysNoGoodbyeSoThatClientsCanResume() {
        assertEverythingEnds(
                Process::destroyForcibly,
                ann -> assertThat(Stream.generate(ann::nextText).takeWhile(Objects::nonNull))
                        .noneMatch(frame -> frame.contains("\"retCode\":" + Codes.SHUTTING_DOWN)));
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "Windows has no SIGTERM")
    void sigtermShutsDownInOrderAndExitsWithZero() {
        assertThat(assertEverythingEnds(Process::destroy, ann -> ann.notice(Codes.SHUTTING_DOWN)))
                .isZero();
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "Other systems always have a display")
    void withNoDisplayItSaysWhyAndServesInTheTerminal() {
        try (ServeProcess lanyard = withoutCommand()
                .adjust(builder -> builder.environment().keySet().removeAll(List.of("DISPLAY", "WAYLAND_DISPLAY")))
                .start()) {
            lanyard.awaitOutput("No window can open");
            WireClient.loggedIn(lanyard.port(), "ann").close();
            assertThat(lanyard.process().children()).hasSize(2);
        }
    }

    private static int assertEverythingEnds(Consumer<Process> end, Consumer<WireClient> playerSees) {
        Toolkit.require();
        try (ServeProcess lanyard = withoutCommand()
                        .adjust(builder -> builder.command().addAll(1, IMAGINARY_SCREEN))
                        .start();
                WireClient ann = WireClient.loggedIn(lanyard.port(), "ann")) {
            assertThat(lanyard.output()).doesNotContain("No window can open");
            List<ProcessHandle> children = List.of(lanyard.child(Role.GATEWAY), lanyard.child(Role.GAME));
            end.accept(lanyard.process());
            playerSees.accept(ann);
            patiently().until(() -> children.stream().noneMatch(ProcessHandle::isAlive));
            return lanyard.awaitExit();
        }
    }

    private static ServeProcess.Builder withoutCommand() {
        return ServeProcess.of("arena").adjust(builder -> builder.command().remove("serve"));
    }
}
