package dev.lanyard.storage.project;

import java.util.List;

/**
 * What the check for side effects needs to know of a class. Classes are named as by {@link Class#getName}.
 *
 * @param supertypes the superclass, and then the interfaces
 * @param source its source file with the folders of its package, or the class file if it does not say
 */
record ClassFile(
        String name,
        List<String> supertypes,
        List<String> annotations,
        String source,
        List<Declared> fields,
        List<Declared> methods) {

    /** A field or a method, as code names it. */
    record Member(String owner, String name, String descriptor) {}

    /**
     * A field or a method of this class.
     *
     * @param signature its descriptor, with type arguments if it has any
     */
    record Declared(Member member, int modifiers, String signature, List<String> annotations, List<Use> uses) {}

    /**
     * A call, a lambda, a method reference or a use of a static field.
     *
     * @param virtual whether an override may run in its place
     * @param line 0 if the class has no line numbers
     */
    record Use(Member member, boolean virtual, int line) {}
}
