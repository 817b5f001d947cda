package io.mcmc.spark;

import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A file or a whole folder, in a form that travels between machines. */
final class FileTree implements Serializable {
    private static final long serialVersionUID = 1;

    private final String name;
    private final TreeMap<String, byte[]> files = new TreeMap<>();

    FileTree(Path root) throws IOException {
        name = String.valueOf(root.toAbsolutePath().normalize().getFileName());
        try (Stream<Path> paths = Files.walk(root, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                files.put(root.relativize(file).toString().replace(File.separatorChar, '/'), Files.readAllBytes(file));
            }
        }
    }

    /** Writes a copy, under its own name, in a new folder inside the given one. */
    Path copyInto(Path parent) throws IOException {
        Path root = Files.createTempDirectory(parent, "tree").resolve(name);
        for (Map.Entry<String, byte[]> entry : files.entrySet()) {
            Path file = root.resolve(entry.getKey());
            Files.createDirectories(Objects.requireNonNull(file.getParent()));
            Files.write(file, entry.getValue());
        }
        return root;
    }
}
