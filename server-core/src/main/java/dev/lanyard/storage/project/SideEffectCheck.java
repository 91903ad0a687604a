package dev.lanyard.storage.project;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.api.Controller;
import dev.lanyard.api.OnStart;
import dev.lanyard.api.OnStop;
import dev.lanyard.api.Task;
import dev.lanyard.files.FileTree;
import dev.lanyard.storage.project.ClassFile.Declared;
import dev.lanyard.storage.project.ClassFile.Member;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds a game's {@link SideEffects} in its class files, which a game folder and a prebuilt game both have. */
final class SideEffectCheck {
    private static final String API = Controller.class.getPackageName() + ".";
    private static final Set<String> NEVER_REPLAYED = Set.of(OnStart.class.getName(), OnStop.class.getName());
    private static final Member RUN = new Member(Task.class.getName(), "run", "()Ljava/lang/Record;");
    private static final String ADVICE =
            ", which a replay would do again, so the game cannot be recovered after a crash."
                    + " Move the call into a background task.";

    private final ClassHierarchy classes;
    private final Suppressions suppressions;

    private SideEffectCheck(ClassHierarchy classes, Suppressions suppressions) {
        this.classes = classes;
        this.suppressions = suppressions;
    }

    /** {@code code} is a jar or a folder of classes. */
    static SideEffects run(Path code, Map<String, SourceLines.Lines> sources) throws IOException {
        try (FileTree files = FileTree.open(code)) {
            SideEffectCheck check = new SideEffectCheck(new ClassHierarchy(files), Suppressions.of(files, sources));
            return new SideEffects(check.inEvents(), check.tasks());
        }
    }

    private List<SourceNote> inEvents() {
        CallWalk walk = new CallWalk(classes, suppressions);
        for (ClassFile type : classes.all()) {
            // State, messages and rows.
            if (isReplayed(type.annotations())) {
                walk.construct(type.name());
            }
        }
        for (ClassFile controller : classes.subtypes(Controller.class.getName())) {
            walk.call(controller.name(), new Member(controller.name(), "<init>", "()V"));
            for (ClassFile level : classes.ownLineage(controller.name())) {
                for (Declared method : level.methods()) {
                    if (isReplayed(method.annotations())) {
                        walk.call(controller.name(), method.member());
                        walk.constructTypesOf(method);
                    }
                }
            }
        }
        return walk.findEffects().stream()
                .map(note -> new SourceNote(note.file(), note.line(), note.message() + ADVICE))
                .toList();
    }

    private static boolean isReplayed(List<String> annotations) {
        return annotations.stream().anyMatch(name -> name.startsWith(API) && !NEVER_REPLAYED.contains(name));
    }

    private Set<String> tasks() {
        Set<String> tasks = new TreeSet<>();
        for (ClassFile task : classes.subtypes(Task.class.getName())) {
            CallWalk walk = new CallWalk(classes, suppressions);
            walk.call(task.name(), RUN);
            if (!walk.findEffects().isEmpty()) {
                tasks.add(task.name());
            }
        }
        return tasks;
    }
}
