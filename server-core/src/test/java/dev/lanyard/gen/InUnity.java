package dev.lanyard.gen;

import dev.lanyard.harness.Mono;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Compiles C# as Unity would see it, with stand-ins for Unity's own types. */
final class InUnity {
    private InUnity() {}

    /** {@code main} names a resource of this package. */
    static Mono compile(Path folder, String main, String... sources) throws IOException {
        Files.createDirectories(folder);
        for (String resource : List.of("UnityEngine.cs", main)) {
            try (InputStream text = InUnity.class.getResourceAsStream(resource)) {
                Files.copy(text, folder.resolve(resource));
            }
        }
        for (int i = 0; i < sources.length; i++) {
            Files.writeString(folder.resolve(i + ".cs"), "#define UNITY_5_3_OR_NEWER\n" + sources[i]);
        }
        return Mono.compile(folder, folder);
    }
}
