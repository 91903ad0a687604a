package dev.lanyard.storage.project;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.SourceNote;
import dev.lanyard.api.Task;
import dev.lanyard.storage.project.ClassFile.Declared;
import dev.lanyard.storage.project.ClassFile.Member;
import dev.lanyard.storage.project.ClassFile.Use;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Follows calls through a game's own code from some starting points, and notes those that touch the outside world. */
final class CallWalk {
    private static final String CONSTRUCTOR = "<init>";
    private static final Pattern CLASS_IN_SIGNATURE = Pattern.compile("L([^;<]+)[;<]");

    private final ClassHierarchy classes;
    private final Suppressions suppressions;
    private final Deque<Declared> waiting = new ArrayDeque<>();
    private final Set<Declared> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<String> initialized = new HashSet<>();
    private final Set<String> created = new HashSet<>();
    private final Set<String> data = new HashSet<>();
    private final Map<String, Optional<String>> effects = new HashMap<>();

    CallWalk(ClassHierarchy classes, Suppressions suppressions) {
        this.classes = classes;
        this.suppressions = suppressions;
    }

    /** Starts at a method, on an object of this class. */
    void call(String type, Member method) {
        initialize(type);
        classes.resolve(type, method).ifPresent(this::reach);
    }

    /** Starts at what runs when Lanyard makes, copies or encodes an object of this type, and those in its fields. */
    void construct(String type) {
        if (classes.find(type) == null) {
            return;
        }
        for (ClassFile each : classes.subtypes(type)) {
            if (data.add(each.name())) {
                create(each.name());
                classes.ownLineage(each.name()).forEach(this::constructLevel);
            }
        }
    }

    /** Does {@link #construct} for each class in a field's type or a method's parameters. */
    void constructTypesOf(Declared member) {
        CLASS_IN_SIGNATURE
                .matcher(member.signature())
                .results()
                .forEach(name -> construct(name.group(1).replace('/', '.')));
    }

    private void constructLevel(ClassFile level) {
        boolean isRecord = level.supertypes().contains(Record.class.getName());
        Set<String> fields = new HashSet<>();
        for (Declared field : level.fields()) {
            if (!Modifier.isStatic(field.modifiers())) {
                fields.add(field.member().name());
                constructTypesOf(field);
            }
        }
        for (Declared method : level.methods()) {
            String name = method.member().name();
            boolean bare = method.member().descriptor().startsWith("()");
            if (name.equals(CONSTRUCTOR) ? isRecord || bare : isRecord && bare && fields.contains(name)) {
                reach(method);
            }
        }
    }

    /** Each note's message names the call and says what it does. They are in the order of their places. */
    List<SourceNote> findEffects() {
        Set<SourceNote> notes = new HashSet<>();
        while (!waiting.isEmpty()) {
            Declared method = waiting.remove();
            String source =
                    requireNonNull(classes.find(method.member().owner())).source();
            for (Use use : method.uses()) {
                if (!suppressions.covers(source, use.line())) {
                    follow(use);
                    if (!readsResource(method, use.member())) {
                        effectOf(use.member())
                                .ifPresent(effect ->
                                        notes.add(new SourceNote(suppressions.fileOf(source), use.line(), effect)));
                    }
                }
            }
        }
        return notes.stream()
                .sorted(Comparator.comparing(SourceNote::file)
                        .thenComparingInt(SourceNote::line)
                        .thenComparing(SourceNote::message))
                .toList();
    }

    private void follow(Use use) {
        Member member = use.member();
        // Any other outside type has too many implementations. Those count once one is created.
        if (classes.find(member.owner()) == null && !member.owner().equals(Task.class.getName())) {
            return;
        }
        call(member.owner(), member);
        if (member.name().equals(CONSTRUCTOR)) {
            create(member.owner());
        } else if (use.virtual() && canBeOverridden(member)) {
            classes.subtypes(member.owner())
                    .forEach(type -> classes.resolve(type.name(), member).ifPresent(this::reach));
        }
    }

    /** A lambda's body is private, and a subclass may well have one of the same name. */
    private boolean canBeOverridden(Member method) {
        return classes.resolve(method.owner(), method)
                .map(found -> (found.modifiers() & (Modifier.PRIVATE | Modifier.STATIC)) == 0)
                .orElse(true);
    }

    private void create(String type) {
        if (created.add(type)) {
            initialize(type);
            classes.callbacks(type).forEach(this::reach);
        }
    }

    private void initialize(String type) {
        if (initialized.add(type)) {
            for (ClassFile level : classes.ownLineage(type)) {
                classes.resolve(level.name(), new Member(level.name(), "<clinit>", "()V"))
                        .ifPresent(this::reach);
            }
        }
    }

    private void reach(Declared method) {
        if (reached.add(method) && !suppressions.covers(method.member())) {
            waiting.add(method);
        }
    }

    private Optional<String> effectOf(Member member) {
        return effects.computeIfAbsent(member.owner() + "." + member.name() + member.descriptor(), unused -> {
            if (!member.descriptor().startsWith("(")
                    || classes.resolve(member.owner(), member).isPresent()) {
                return Optional.empty();
            }
            // A class of the game's may inherit the method, as from Thread.
            return classes.lineage(member.owner()).stream()
                    .flatMap(type ->
                            OutsideCalls.effectOf(new Member(type, member.name(), member.descriptor())).stream())
                    .findFirst()
                    .map(does -> shown(member) + " " + does);
        });
    }

    /** A URL that is opened where a resource is looked up is taken to be that resource's. */
    private static boolean readsResource(Declared method, Member called) {
        return called.owner().equals("java.net.URL")
                && method.uses().stream().anyMatch(use -> use.member().name().matches("get(System)?Resources?"));
    }

    private static String shown(Member method) {
        String type =
                method.owner().substring(method.owner().lastIndexOf('.') + 1).replace('$', '.');
        return (method.name().equals(CONSTRUCTOR) ? "new " + type : type + "." + method.name()) + "()";
    }
}
