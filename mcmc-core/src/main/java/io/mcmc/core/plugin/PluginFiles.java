package io.mcmc.core.plugin;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** File operations on a plugin, which may be one file or a whole folder. */
final class PluginFiles {
    private PluginFiles() {}

    static String name(Path path) {
        return String.valueOf(path.getFileName());
    }

    static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }

    /** The entries of a folder whose names end so, in order; hidden ones are left out. */
    static List<Path> children(Path folder, String ending) {
        List<Path> children = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(folder)) {
            for (Path entry : entries) {
                if (name(entry).endsWith(ending) && !name(entry).startsWith(".")) {
                    children.add(entry);
                }
            }
        } catch (IOException unreadable) {
            throw new UncheckedIOException(unreadable);
        }
        Collections.sort(children);
        return children;
    }

    /** A path and all below it, each folder before its contents. */
    static List<Path> tree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.sorted().toList();
        }
    }

    static void copy(Path source, Path target) throws IOException {
        for (Path each : tree(source)) {
            Files.copy(each, target.resolve(source.relativize(each)));
        }
    }

    static void delete(Path root) throws IOException {
        List<Path> paths = Files.exists(root, LinkOption.NOFOLLOW_LINKS) ? tree(root) : List.of();
        for (int i = paths.size() - 1; i >= 0; i--) {
            Files.delete(paths.get(i));
        }
    }

    /** A digest of contents alone, so that building the same code again gives the same checksum. */
    static String checksum(List<Path> paths) throws IOException {
        MessageDigest digest = sha256();
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                for (Path file : tree(path)) {
                    digest.update(Files.isRegularFile(file) ? Files.readAllBytes(file) : new byte[0]);
                }
            } else if (name(path).endsWith(".jar")) {
                addEntries(path, digest);
            } else {
                digest.update(Files.readAllBytes(path));
            }
        }
        return HexFormat.of().formatHex(digest.digest(), 0, 16);
    }

    private static void addEntries(Path jar, MessageDigest digest) throws IOException {
        Set<String> entries = new TreeSet<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                // What is under META-INF tells of the build: its date, its tools.
                if (!entry.getName().startsWith("META-INF/") || entry.getName().endsWith(".class")) {
                    entries.add(entry.getName() + ":" + entry.getCrc());
                }
            }
        }
        digest.update(String.join("\n", entries).getBytes(StandardCharsets.UTF_8));
    }

    private static MessageDigest sha256() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException everyJavaHasIt) {
            throw new IllegalStateException(everyJavaHasIt);
        }
    }
}
