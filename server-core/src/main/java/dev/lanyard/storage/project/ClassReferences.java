package dev.lanyard.storage.project;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.List;

/**
 * What a class file refers to.
 *
 * @param classes their binary names, without arrays
 * @param usesApi whether it names anything of {@code dev.lanyard.api}, an annotation included
 */
record ClassReferences(List<String> classes, boolean usesApi) {
    /** Throws if the constant pool is damaged. */
    static ClassReferences in(byte[] classFile) throws IOException {
        ConstantPool pool = new ConstantPool(new DataInputStream(new ByteArrayInputStream(classFile)));
        return new ClassReferences(
                pool.classNames().stream().filter(name -> !name.startsWith("[")).toList(),
                pool.texts().anyMatch(text -> text.contains("dev/lanyard/api/")));
    }
}
