package dev.lanyard.tools.gen;

import java.util.List;

/** The C# class whose serialiser a client is made with. */
final class Registry {
    static final String FILE = "Messages.cs";

    private Registry() {}

    /** Starts the class, and leaves it open for more members. */
    static SourceBuilder open(SourceBuilder code, String name, String protocol, String hash, List<String> additions) {
        code.open("public static partial class " + name)
                .line("/// <summary>Every message with its id, for a LanyardClient.</summary>")
                .line("public static readonly global::Lanyard.Serializer Serializer =")
                .line("    new global::Lanyard.Serializer(global::Lanyard.Protocol." + protocol + ", \"" + hash
                        + "\")");
        for (int i = 0; i < additions.size(); i++) {
            code.line("        " + additions.get(i) + (i + 1 < additions.size() ? "" : ";"));
        }
        return code;
    }
}
