package dev.lanyard.storage.project;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.api.Bot;
import dev.lanyard.api.Task;
import java.util.BitSet;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Warns of code that makes a game do something else when the same events run again. */
final class DeterminismCheck extends TreePathScanner<@Nullable Void, @Nullable Void> implements TaskListener {
    /** A pattern for {@code class.method/number of parameters}, and what to say about a call that fits. */
    private record Rule(String calls, String advice) {}

    /** Calls whose result a replay cannot get again. */
    private static final List<Rule> UNREPEATABLE = List.of(
            new Rule(
                    "java.lang.(Strict)?Math.random/0|java.util.(Splittable)?Random.<init>/0|java.util.UUID.randomUUID/0"
                            + "|java.util.concurrent.ThreadLocalRandom.current/0|java.security.SecureRandom.<init>/0"
                            + "|java.util.random.RandomGenerator.(getDefault/0|of/1)",
                    "gives other numbers in every run. Use game.random()."),
            new Rule("java.util.Collections.shuffle/1", "gives another order in every run. Use game.shuffle(list)."),
            new Rule(
                    "java.lang.System.(currentTimeMillis|nanoTime)/0|java.time.\\w+.now/.|java.time.Clock.system.*"
                            + "|java.util.Date.<init>/0|java.util.Calendar.getInstance/.",
                    "reads the wall clock, not the game's time. Use game.now(), or game.date() for the date."));

    private static final Rule SLEEP = new Rule(
            "java.lang.Thread.sleep/.|java.util.concurrent.TimeUnit.sleep/1",
            "stops the game for everyone. Set a timer with after(...), or use background(...).");

    /** Calls that make a collection whose order depends on hash codes and on its history, which a checkpoint does not keep. */
    private static final Rule HASHED = new Rule(
            "java.util.Hash(Map|Set).<init>/.|java.util.stream.Collectors.(toSet/0|toMap/[23]|groupingBy/[12])"
                    + "|java.util.Set.of/([2-9]|10)|java.util.Map.of/([468]|\\d\\d)",
            "keeps its contents in a checkpoint and a reload, but not their order, so a loop over it may not replay."
                    + " Use a LinkedHashMap, a LinkedHashSet, a TreeMap or a TreeSet.");

    private static final List<Class<?>> CONTAINERS =
            List.of(Collection.class, Map.class, Appendable.class, RandomGenerator.class, BitSet.class);

    private final JavacTask task;
    private final Trees trees;
    private final Set<String> files;
    private final Consumer<SourceNote> warnings;

    DeterminismCheck(JavacTask task, Set<String> files, Consumer<SourceNote> warnings) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.files = files;
        this.warnings = warnings;
    }

    /** Whether a warning is of a call that has another result in a replay. */
    static boolean isUnrepeatable(String warning) {
        return UNREPEATABLE.stream().map(Rule::advice).anyMatch(warning::endsWith);
    }

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE
                && files.contains(event.getSourceFile().getName())) {
            TreePath type = trees.getPath(event.getTypeElement());
            if (type != null) {
                scan(type, null);
            }
        }
    }

    @Override
    public @Nullable Void visitClass(ClassTree tree, @Nullable Void unused) {
        TypeMirror type = trees.getTypeMirror(getCurrentPath());
        // A bot is a client, and a task's result comes back as an event.
        return is(type, Bot.class) || is(type, Task.class) ? null : super.visitClass(tree, null);
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree tree, @Nullable Void unused) {
        checkCall();
        return super.visitMethodInvocation(tree, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree tree, @Nullable Void unused) {
        checkCall();
        return super.visitMemberReference(tree, null);
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree tree, @Nullable Void unused) {
        checkCall();
        return super.visitNewClass(tree, null);
    }

    @Override
    public @Nullable Void visitVariable(VariableTree tree, @Nullable Void unused) {
        Element field = trees.getElement(getCurrentPath());
        if (field != null
                && field.getKind() == ElementKind.FIELD
                && field.getModifiers().contains(Modifier.STATIC)
                && (!field.getModifiers().contains(Modifier.FINAL) || startsAsContainer(tree))) {
            warn("The static field " + tree.getName() + " can change, but is no part of the game's state. Move it to a"
                    + " @GameState class, or make it a constant such as a final List.of(...).");
        }
        return super.visitVariable(tree, null);
    }

    private boolean startsAsContainer(VariableTree field) {
        if (!(field.getInitializer() instanceof NewClassTree creation)) {
            return false;
        }
        TypeMirror type = trees.getTypeMirror(new TreePath(getCurrentPath(), creation));
        return String.valueOf(type).startsWith(AtomicLong.class.getPackageName())
                || CONTAINERS.stream().anyMatch(container -> is(type, container));
    }

    private void checkCall() {
        if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method
                && method.getEnclosingElement() instanceof TypeElement owner
                && owner.getQualifiedName().toString().startsWith("java.")) {
            String call = owner.getQualifiedName() + "." + method.getSimpleName() + "/"
                    + method.getParameters().size();
            String name = method.getKind() == ElementKind.CONSTRUCTOR
                    ? "new " + owner.getSimpleName()
                    : owner.getSimpleName() + "." + method.getSimpleName();
            Stream.concat(UNREPEATABLE.stream(), becomesField() ? Stream.of(SLEEP, HASHED) : Stream.of(SLEEP))
                    .filter(rule -> call.matches(rule.calls()))
                    .forEach(rule -> warn(name + "() " + rule.advice()));
        }
    }

    /** Whether what the current call makes is put straight into an object's field. */
    private boolean becomesField() {
        TreePath user = getCurrentPath().getParentPath();
        if (user.getLeaf() instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree method
                && method.getIdentifier().contentEquals("collect")) {
            user = user.getParentPath();
        }
        Element target = user.getLeaf() instanceof AssignmentTree assignment
                ? trees.getElement(new TreePath(user, assignment.getVariable()))
                : user.getLeaf() instanceof VariableTree ? trees.getElement(user) : null;
        return target != null
                && target.getKind() == ElementKind.FIELD
                && !target.getModifiers().contains(Modifier.STATIC);
    }

    private boolean is(@Nullable TypeMirror type, Class<?> wanted) {
        TypeElement element = task.getElements().getTypeElement(wanted.getName());
        return type != null
                && type.getKind() == TypeKind.DECLARED
                && task.getTypes()
                        .isSubtype(
                                task.getTypes().erasure(type), task.getTypes().erasure(element.asType()));
    }

    private void warn(String message) {
        for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
            if (SourceLines.suppresses(trees, path)) {
                return;
            }
        }
        CompilationUnitTree unit = getCurrentPath().getCompilationUnit();
        long position = trees.getSourcePositions()
                .getStartPosition(unit, getCurrentPath().getLeaf());
        warnings.accept(new SourceNote(
                unit.getSourceFile().getName(), (int) unit.getLineMap().getLineNumber(position), message));
    }
}
