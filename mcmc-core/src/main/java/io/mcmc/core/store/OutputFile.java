package io.mcmc.core.store;

import io.mcmc.api.InputException;
import io.mcmc.core.text.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Objects;
import java.util.SplittableRandom;

/** Writes a file whole or not at all. */
public final class OutputFile {
    private static final int BUFFER_BYTES = 1 << 16;

    private OutputFile() {}

    /** What goes into a file. */
    public interface Contents {
        void writeTo(OutputStream out) throws IOException;
    }

    /** Refuses a path where something would be destroyed. Call it before any long work. */
    public static void requireFree(Path file, boolean replace) {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder. Give the name of a file.");
        }
        if (!replace && Files.isRegularFile(file)) {
            throw new InputException(file + " exists already. Give --force to replace it, or another --out.");
        }
    }

    /** Writes a file, and makes its folder if need be. A device or a pipe is written in place. */
    public static void write(Path file, boolean replace, Contents contents) {
        requireFree(file, replace);
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                fill(Files.newOutputStream(file), contents);
                return;
            }
            Path target = Files.exists(file) ? file.toRealPath() : file.toAbsolutePath();
            Path pending = target.resolveSibling(".mcmc-" + Long.toHexString(new SplittableRandom().nextLong()));
            OutputStream out = create(pending, file);
            try {
                fill(out, contents);
                Files.move(pending, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(pending);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot write " + file, failure);
        }
    }

    private static OutputStream create(Path pending, Path named) {
        try {
            Path folder = Objects.requireNonNull(pending.getParent());
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            return Files.newOutputStream(pending, StandardOpenOption.CREATE_NEW);
        } catch (IOException failure) {
            throw new InputException("Cannot write " + named + ": " + Failures.describe(failure) + ".", failure);
        }
    }

    private static void fill(OutputStream file, Contents contents) throws IOException {
        try (OutputStream out = new java.io.BufferedOutputStream(file, BUFFER_BYTES)) {
            contents.writeTo(out);
        }
    }
}
