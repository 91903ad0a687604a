package dev.lanyard.storage.project;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/** Notes what class files do not say: where their sources are, and which lines are under {@code @SuppressWarnings}. */
final class SourceLines extends TreePathScanner<@Nullable Void, BitSet> implements TaskListener {
    private static final String SUPPRESSION = "lanyard";

    record Lines(String shown, BitSet suppressed) {}

    private final Trees trees;
    private final Map<String, Lines> files = new HashMap<>();

    SourceLines(JavacTask task) {
        trees = Trees.instance(task);
    }

    /** By {@link ClassFile#source}. */
    Map<String, Lines> files() {
        return files;
    }

    @Override
    public void finished(TaskEvent event) {
        TreePath type = event.getKind() == TaskEvent.Kind.ANALYZE ? trees.getPath(event.getTypeElement()) : null;
        if (type != null) {
            String shown = event.getSourceFile().getName();
            Tree inPackage = type.getCompilationUnit().getPackageName();
            String source = (inPackage == null ? "" : inPackage.toString().replace('.', '/') + "/")
                    + shown.substring(shown.lastIndexOf('/') + 1);
            scan(
                    type,
                    files.computeIfAbsent(source, unused -> new Lines(shown, new BitSet()))
                            .suppressed());
        }
    }

    @Override
    public @Nullable Void visitModifiers(ModifiersTree tree, BitSet suppressed) {
        TreePath declaration = getCurrentPath().getParentPath();
        if (!tree.getAnnotations().isEmpty() && suppresses(trees, declaration)) {
            CompilationUnitTree unit = declaration.getCompilationUnit();
            long start = trees.getSourcePositions().getStartPosition(unit, declaration.getLeaf());
            // What the compiler adds, such as a record's accessors, has no end.
            long end = Math.max(start, trees.getSourcePositions().getEndPosition(unit, declaration.getLeaf()) - 1);
            suppressed.set(
                    (int) unit.getLineMap().getLineNumber(start),
                    (int) unit.getLineMap().getLineNumber(end) + 1);
        }
        return null;
    }

    /** Whether this is a declaration with {@code @SuppressWarnings("lanyard")}. */
    static boolean suppresses(Trees trees, TreePath path) {
        Tree tree = path.getLeaf();
        boolean declares = tree instanceof ClassTree || tree instanceof VariableTree || tree instanceof MethodTree;
        Element element = declares ? trees.getElement(path) : null;
        SuppressWarnings annotation = element == null ? null : element.getAnnotation(SuppressWarnings.class);
        return annotation != null && List.of(annotation.value()).contains(SUPPRESSION);
    }
}
