package io.mcmc.core.store;

import io.mcmc.api.InputException;
import io.mcmc.core.text.Failures;
import io.mcmc.core.text.Fields;
import io.mcmc.core.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * A run's record as it lies in a folder, and the binary files that are sealed with its checksum. A sealed file that was
 * torn, edited or taken from another run is never believed.
 */
record RecordFile(Path folder, RunRecord record, byte[] json, int checksum) {
    interface Contents {
        void write(DataOutput out) throws IOException;
    }

    /** It is given the contents, followed by their checksum. */
    interface Reading<T> {
        T read(DataInputStream in) throws IOException;
    }

    interface Writing {
        void run() throws IOException;
    }

    static RecordFile of(Path folder, RunRecord record) {
        byte[] json = record.toJson();
        return new RecordFile(folder, record, json, Binary.checksum(json, 0, json.length));
    }

    /** Throws an {@link InputException} if there is no run, or its record is damaged or of a later format. */
    static RecordFile read(Path folder) {
        if (!Files.exists(folder.resolve(RunFolder.RECORD))) {
            throw new InputException(
                    Files.exists(folder)
                            ? folder + " is not a run: it has no " + RunFolder.RECORD + "."
                            : "There is no run " + folder + ".");
        }
        byte[] json = readAll(folder, Path.of(RunFolder.RECORD));
        int format;
        try {
            Fields fields = Json.read(json);
            format = RunRecord.format(fields);
            if (format <= RunRecord.FORMAT) {
                return new RecordFile(folder, RunRecord.from(fields), json, Binary.checksum(json, 0, json.length));
            }
        } catch (IOException | InputException | IllegalArgumentException malformed) {
            throw damaged(folder, RunFolder.RECORD + " is cut short or was edited");
        }
        throw new InputException(folder + " has run format " + format
                + ", but this version of mcmc reads formats up to " + RunRecord.FORMAT + ". Update mcmc.");
    }

    /** Puts the record in place, which makes the folder a run. */
    void write() throws IOException {
        replace(Path.of(RunFolder.RECORD), json, false);
    }

    byte[] seal(Contents contents) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(checksum);
        contents.write(out);
        out.writeInt(Binary.checksum(bytes.toByteArray(), 0, bytes.size()));
        return bytes.toByteArray();
    }

    <T> T unseal(Path name, Reading<T> reader) {
        byte[] bytes = readAll(folder, name);
        int length = bytes.length - Integer.BYTES;
        if (length < Integer.BYTES || ByteBuffer.wrap(bytes).getInt(length) != Binary.checksum(bytes, 0, length)) {
            throw damaged(name + " fails its checksum");
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readInt() != checksum) {
                throw damaged(RunFolder.RECORD + " was edited, or belongs to another run");
            }
            return reader.read(in);
        } catch (IOException endsEarly) {
            throw damaged(name + " is cut short");
        }
    }

    /** Replaces a file atomically. */
    void replace(Path name, byte[] contents, boolean durable) throws IOException {
        Path target = folder.resolve(name);
        Path pending = Files.write(target.resolveSibling(RunFolder.PENDING), contents);
        if (durable) {
            sync(pending);
        }
        Files.move(pending, target, StandardCopyOption.ATOMIC_MOVE);
        // A file's name lies in its folder, and is lost in a power cut unless that is forced too. Only POSIX can do so.
        if (durable && folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            try (FileChannel entries = FileChannel.open(target.resolveSibling("."), StandardOpenOption.READ)) {
                entries.force(true);
            }
        }
    }

    static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
    }

    void writing(Writing action) {
        try {
            action.run();
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot write the run " + folder, failure);
        }
    }

    InputException damaged(String how) {
        return damaged(folder, how);
    }

    private static InputException damaged(Path folder, String how) {
        return new InputException("The run " + folder + " is damaged: " + how + ". Restore a copy, or fit again.");
    }

    private static byte[] readAll(Path folder, Path name) {
        try {
            return Files.readAllBytes(folder.resolve(name));
        } catch (java.nio.file.NoSuchFileException missing) {
            throw damaged(folder, name + " is missing");
        } catch (IOException failure) {
            throw new InputException(
                    "Cannot read " + folder.resolve(name) + ": " + Failures.describe(failure) + ".", failure);
        }
    }
}
