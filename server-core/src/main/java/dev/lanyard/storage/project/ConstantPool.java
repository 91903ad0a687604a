package dev.lanyard.storage.project;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The names that a class file's other parts point to (JVMS 4.4). */
final class ConstantPool {
    private static final int UTF8 = 1;
    private static final int CLASS = 7;
    private static final int METHOD_HANDLE = 15;

    private final int[] tags;
    private final String[] texts;

    /** The one or two numbers that each entry has, if it points to others. */
    private final int[] first;

    private final int[] second;

    /** Reads from the start of a class file to the end of its pool. Throws if that is damaged. */
    ConstantPool(DataInputStream in) throws IOException {
        in.skipNBytes(8);
        tags = new int[in.readUnsignedShort()];
        texts = new String[tags.length];
        first = new int[tags.length];
        second = new int[tags.length];
        int index = 1;
        while (index < tags.length) {
            int tag = in.readUnsignedByte();
            tags[index] = tag;
            switch (tag) {
                case UTF8 -> texts[index] = in.readUTF();
                case CLASS, 8, 16, 19, 20 -> first[index] = in.readUnsignedShort();
                case METHOD_HANDLE -> {
                    in.skipNBytes(1);
                    first[index] = in.readUnsignedShort();
                }
                case 3, 4, 9, 10, 11, 12, 17, 18 -> {
                    first[index] = in.readUnsignedShort();
                    second[index] = in.readUnsignedShort();
                }
                case 5, 6 -> in.skipNBytes(8);
                default -> throw new IOException("it has an unknown constant");
            }
            // A long or a double takes two places.
            index += tag == 5 || tag == 6 ? 2 : 1;
        }
    }

    String text(int index) throws IOException {
        if (index >= texts.length || texts[index] == null) {
            throw new IOException("it lacks a name");
        }
        return texts[index];
    }

    Stream<String> texts() {
        return Arrays.stream(texts).filter(Objects::nonNull);
    }

    /** With dots, as {@link Class#getName} has it. */
    String className(int index) throws IOException {
        return text(first[index]).replace('/', '.');
    }

    List<String> classNames() throws IOException {
        List<String> names = new ArrayList<>();
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] == CLASS) {
                names.add(className(index));
            }
        }
        return names;
    }

    /** The field or method that a reference or a method handle names. */
    ClassFile.Member member(int index) throws IOException {
        int reference = isMethodHandle(index) ? first[index] : index;
        int nameAndType = second[reference];
        return new ClassFile.Member(className(first[reference]), text(first[nameAndType]), text(second[nameAndType]));
    }

    boolean isMethodHandle(int index) {
        return tags[index] == METHOD_HANDLE;
    }

    /** The place in the class's bootstrap methods of a dynamic call, such as one that makes a lambda. */
    int bootstrapOf(int index) {
        return first[index];
    }
}
