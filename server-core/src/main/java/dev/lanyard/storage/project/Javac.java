package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.JavacTask;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.api.Controller;
import dev.lanyard.files.FileTree;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Compiles a game's Java in this process. */
final class Javac {
    /** A class from each library that a game may use. Lanyard's other libraries are not its to rely on. */
    private static final List<Class<?>> API =
            List.of(Controller.class, Nullable.class, Logger.class, com.google.protobuf.Message.class);

    private static final List<String> OPTIONS =
            List.of("--release", "17", "-g", "-parameters", "-proc:none", "-Xlint:none");
    private static final int MAX_MESSAGE = 500;

    private Javac() {}

    record Findings(List<SourceNote> warnings, SideEffects sideEffects) {}

    static Findings compile(List<SourceFile> written, List<SourceFile> generated, List<Path> libraries, Path classes)
            throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            throw new ProblemException("This Java has no compiler.", "Run Lanyard on a JDK, not a JRE.");
        }
        if (written.isEmpty()) {
            throw new ProblemException(
                    "There are no .java files in " + GameFolder.JAVA + ".", "lanyard new makes a game to start from.");
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<SourceNote> warnings = new ArrayList<>();
        try (StandardJavaFileManager files = compiler.getStandardFileManager(diagnostics, Locale.ROOT, UTF_8)) {
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
            files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
            files.setLocationFromPaths(
                    StandardLocation.CLASS_PATH,
                    Stream.concat(API.stream().map(FileTree::origin), libraries.stream())
                            .toList());
            List<Unit> checked = written.stream().map(Unit::new).toList();
            List<Unit> all = Stream.concat(checked.stream(), generated.stream().map(Unit::new))
                    .toList();
            JavacTask task = (JavacTask) compiler.getTask(Writer.nullWriter(), files, diagnostics, OPTIONS, null, all);
            task.addTaskListener(new DeterminismCheck(
                    task, checked.stream().map(Unit::getName).collect(Collectors.toSet()), warnings::add));
            SourceLines lines = new SourceLines(task);
            task.addTaskListener(lines);
            boolean compiled = task.call();
            CompileErrors.throwIfAny(diagnostics.getDiagnostics().stream()
                    .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                    .map(Javac::note)
                    .toList());
            if (!compiled) {
                throw new ProblemException("The Java compiler crashed.", "Run mvn compile in the folder to see where.");
            }
            SideEffects sideEffects = SideEffectCheck.run(classes, lines.files());
            warnings.addAll(sideEffects.inEvents());
            return new Findings(warnings, sideEffects);
        }
    }

    private static SourceNote note(Diagnostic<? extends JavaFileObject> error) {
        String message = error.getMessage(Locale.ROOT)
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                .collect(Collectors.joining("; "))
                .replace(";; ", "; ")
                .replace("java.lang.", "");
        return new SourceNote(
                // An error with no source is about a jar that cannot be read.
                error.getSource() == null ? GameFolder.LIB : error.getSource().getName(),
                (int) Math.max(error.getLineNumber(), 0),
                message.length() <= MAX_MESSAGE ? message : message.substring(0, MAX_MESSAGE) + "...");
    }

    private static final class Unit extends SimpleJavaFileObject {
        private final SourceFile file;

        Unit(SourceFile file) {
            super(new File("/" + file.shown()).toURI(), JavaFileObject.Kind.SOURCE);
            this.file = file;
        }

        @Override
        public String getName() {
            return file.shown();
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return file.text();
        }
    }
}
