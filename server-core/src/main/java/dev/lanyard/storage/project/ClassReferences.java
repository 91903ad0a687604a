package dev.lanyard.storage.project;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * What a class file refers to, from its constant pool (JVMS 4.4).
 *
 * @param classes their binary names, without arrays
 * @param usesApi whether it names anything of {@code dev.lanyard.api}, an annotation included
 */
record ClassReferences(List<String> classes, boolean usesApi) {
    private static final int UTF8 = 1;
    private static final int CLASS = 7;

    /** Throws if the pool is damaged. */
    static ClassReferences in(byte[] classFile) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(classFile));
        in.skipNBytes(8);
        String[] texts = new String[in.readUnsignedShort()];
        List<Integer> classes = new ArrayList<>();
        int index = 1;
        while (index < texts.length) {
            int tag = in.readUnsignedByte();
            switch (tag) {
                case UTF8 -> texts[index] = in.readUTF();
                case CLASS -> classes.add(in.readUnsignedShort());
                case 8, 16, 19, 20 -> in.skipNBytes(2);
                case 15 -> in.skipNBytes(3);
                case 3, 4, 9, 10, 11, 12, 17, 18 -> in.skipNBytes(4);
                case 5, 6 -> in.skipNBytes(8);
                default -> throw new IOException("it has an unknown constant");
            }
            // A long or a double takes two places.
            index += tag == 5 || tag == 6 ? 2 : 1;
        }
        return new ClassReferences(
                classes.stream()
                        .filter(name -> name < texts.length && texts[name] != null && !texts[name].startsWith("["))
                        .map(name -> texts[name].replace('/', '.'))
                        .toList(),
                Arrays.stream(texts).filter(Objects::nonNull).anyMatch(text -> text.contains("dev/lanyard/api/")));
    }
}
