package dev.lanyard.storage.project;

import dev.lanyard.storage.project.ClassFile.Declared;
import dev.lanyard.storage.project.ClassFile.Member;
import dev.lanyard.storage.project.ClassFile.Use;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;

/** Reads a class file (JVMS 4). */
final class ClassFileReader {
    private static final int IINC = 132;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
    private static final int GETSTATIC = 178;
    private static final int PUTSTATIC = 179;
    private static final int INVOKEVIRTUAL = 182;
    private static final int INVOKESPECIAL = 183;
    private static final int INVOKESTATIC = 184;
    private static final int INVOKEINTERFACE = 185;
    private static final int INVOKEDYNAMIC = 186;
    private static final int WIDE = 196;

    /** For each opcode, how many bytes follow it. The switches and {@code wide} have no fixed number. */
    private static final String OPERANDS = "0".repeat(16) + "1212211111" + "0".repeat(28) + "11111" + "0".repeat(73)
            + "2" + "0".repeat(20) + "2".repeat(16) + "1" + "0".repeat(8) + "2222222" + "44212002200032244";

    private final ConstantPool pool;
    private final ByteBuffer rest;

    /** For each bootstrap method, the members among its arguments. */
    private final List<List<Member>> bootstraps = new ArrayList<>();

    private record Unread(int modifiers, Member member, Map<String, ByteBuffer> attributes) {}

    private ClassFileReader(byte[] bytes) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes));
        pool = new ConstantPool(in);
        rest = ByteBuffer.wrap(in.readAllBytes());
    }

    /** Throws if it is damaged. */
    static ClassFile read(byte[] bytes) throws IOException {
        try {
            return new ClassFileReader(bytes).readClass();
        } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
            throw new IOException("it is not a whole class file", e);
        }
    }

    private ClassFile readClass() throws IOException {
        skip(rest, 2);
        String name = pool.className(rest.getChar());
        List<String> supertypes = new ArrayList<>(List.of(pool.className(rest.getChar())));
        for (int left = rest.getChar(); left > 0; left--) {
            supertypes.add(pool.className(rest.getChar()));
        }
        List<Unread> fields = members(name);
        List<Unread> methods = members(name);
        Map<String, ByteBuffer> attributes = attributes(rest);
        readBootstraps(attributes);
        String path = name.replace('.', '/');
        ByteBuffer sourceFile = attributes.get("SourceFile");
        String source = sourceFile == null
                ? path + ".class"
                : path.substring(0, path.lastIndexOf('/') + 1) + pool.text(sourceFile.getChar());
        return new ClassFile(name, supertypes, annotations(attributes), source, declared(fields), declared(methods));
    }

    private List<Unread> members(String owner) throws IOException {
        List<Unread> members = new ArrayList<>();
        for (int left = rest.getChar(); left > 0; left--) {
            int modifiers = rest.getChar();
            Member member = new Member(owner, pool.text(rest.getChar()), pool.text(rest.getChar()));
            members.add(new Unread(modifiers, member, attributes(rest)));
        }
        return members;
    }

    private Map<String, ByteBuffer> attributes(ByteBuffer in) throws IOException {
        Map<String, ByteBuffer> attributes = new HashMap<>();
        for (int left = in.getChar(); left > 0; left--) {
            attributes.put(pool.text(in.getChar()), take(in, in.getInt()));
        }
        return attributes;
    }

    private void readBootstraps(Map<String, ByteBuffer> attributes) throws IOException {
        ByteBuffer in = table(attributes, "BootstrapMethods");
        for (int left = in.getChar(); left > 0; left--) {
            skip(in, 2);
            List<Member> members = new ArrayList<>();
            for (int arguments = in.getChar(); arguments > 0; arguments--) {
                int argument = in.getChar();
                if (pool.isMethodHandle(argument)) {
                    members.add(pool.member(argument));
                }
            }
            bootstraps.add(members);
        }
    }

    private List<Declared> declared(List<Unread> members) throws IOException {
        List<Declared> declared = new ArrayList<>();
        for (Unread each : members) {
            ByteBuffer signature = each.attributes().get("Signature");
            ByteBuffer code = each.attributes().get("Code");
            declared.add(new Declared(
                    each.member(),
                    each.modifiers(),
                    signature == null ? each.member().descriptor() : pool.text(signature.getChar()),
                    annotations(each.attributes()),
                    code == null ? List.of() : uses(code)));
        }
        return declared;
    }

    private List<String> annotations(Map<String, ByteBuffer> attributes) throws IOException {
        ByteBuffer in = table(attributes, "RuntimeVisibleAnnotations");
        List<String> names = new ArrayList<>();
        for (int left = in.getChar(); left > 0; left--) {
            names.add(annotation(in));
        }
        return names;
    }

    private String annotation(ByteBuffer in) throws IOException {
        String descriptor = pool.text(in.getChar());
        for (int left = in.getChar(); left > 0; left--) {
            skip(in, 2);
            skipValue(in);
        }
        return descriptor.substring(1, descriptor.length() - 1).replace('/', '.');
    }

    private void skipValue(ByteBuffer in) throws IOException {
        switch (in.get()) {
            case '@' -> annotation(in);
            case '[' -> {
                for (int left = in.getChar(); left > 0; left--) {
                    skipValue(in);
                }
            }
            case 'e' -> skip(in, 4);
            default -> skip(in, 2);
        }
    }

    private List<Use> uses(ByteBuffer attribute) throws IOException {
        skip(attribute, 4);
        ByteBuffer code = take(attribute, attribute.getInt());
        skip(attribute, 8 * attribute.getChar());
        NavigableMap<Integer, Integer> lines = new TreeMap<>(Map.of(0, 0));
        ByteBuffer table = table(attributes(attribute), "LineNumberTable");
        for (int left = table.getChar(); left > 0; left--) {
            lines.put((int) table.getChar(), (int) table.getChar());
        }
        List<Use> uses = new ArrayList<>();
        while (code.hasRemaining()) {
            int opcode = Byte.toUnsignedInt(code.get());
            int start = code.position();
            List<Member> members = switch (opcode) {
                case GETSTATIC, PUTSTATIC, INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE ->
                    List.of(pool.member(code.getChar(start)));
                case INVOKEDYNAMIC -> bootstraps.get(pool.bootstrapOf(code.getChar(start)));
                default -> List.of();
            };
            for (Member member : members) {
                boolean virtual = opcode == INVOKEVIRTUAL || opcode == INVOKEINTERFACE || opcode == INVOKEDYNAMIC;
                uses.add(new Use(member, virtual, lines.floorEntry(start - 1).getValue()));
            }
            skipOperands(opcode, code);
        }
        return uses;
    }

    private static void skipOperands(int opcode, ByteBuffer code) {
        if (opcode == TABLESWITCH || opcode == LOOKUPSWITCH) {
            // Padding to a multiple of four, and the default.
            skip(code, (-code.position() & 3) + 4);
            int lowOrPairs = code.getInt();
            skip(code, opcode == TABLESWITCH ? 4 * (code.getInt() - lowOrPairs + 1) : 8 * lowOrPairs);
        } else if (opcode == WIDE) {
            skip(code, Byte.toUnsignedInt(code.get()) == IINC ? 4 : 2);
        } else {
            skip(code, OPERANDS.charAt(opcode) - '0');
        }
    }

    /** An attribute that starts with a count, which is zero if it is absent. */
    private static ByteBuffer table(Map<String, ByteBuffer> attributes, String name) {
        return attributes.getOrDefault(name, ByteBuffer.allocate(2));
    }

    private static ByteBuffer take(ByteBuffer in, int bytes) {
        ByteBuffer part = in.slice(in.position(), bytes);
        skip(in, bytes);
        return part;
    }

    private static void skip(ByteBuffer in, int bytes) {
        in.position(in.position() + Objects.checkIndex(bytes, in.remaining() + 1));
    }
}
