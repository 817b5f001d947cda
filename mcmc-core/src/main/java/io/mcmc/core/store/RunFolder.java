package io.mcmc.core.store;

import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.core.request.Config;
import io.mcmc.core.table.Tables;
import io.mcmc.core.text.Failures;
import io.mcmc.core.text.Fields;
import io.mcmc.core.text.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A stored run. Draws are only ever appended, and the checkpoint that lists them is replaced atomically, so the folder
 * is whole at every moment and may be read while it is written. Writers must hold its {@link RunLock}.
 */
public final class RunFolder implements RunStore {
    public static final String RECORD = Config.RECORD_FILE;
    static final String CHECKPOINT = "checkpoint.bin";
    static final String COLUMNS = "data.bin";
    static final String PENDING = "pending.tmp";
    static final String CHAIN_PREFIX = "chain-";
    static final String CHAIN_SUFFIX = ".draws";

    /** A younger run is quicker to repeat after a power cut than to force to the disk. */
    private static final Duration WORTH_SYNCING = Duration.ofSeconds(2);

    private final Path path;
    private final RunRecord record;
    private final int recordChecksum;
    private final long syncFrom;

    private RunFolder(Path path, RunRecord record, byte[] json, Duration unsynced) {
        this.path = path;
        this.record = record;
        recordChecksum = Binary.checksum(json, 0, json.length);
        syncFrom = System.nanoTime() + unsynced.toNanos();
    }

    /** Starts a run in a locked folder, in place of any that is there. */
    public static RunFolder create(RunLock lock, RunRecord record, Optional<Table> columns, Checkpoint start) {
        byte[] json = record.toJson();
        RunFolder folder = new RunFolder(lock.folder(), record, json, WORTH_SYNCING);
        folder.writing(() -> {
            lock.clear();
            if (columns.isPresent()) {
                Tables.write(columns.get(), folder.path.resolve(COLUMNS));
            }
            folder.replace(CHECKPOINT, folder.seal(start), false);
            folder.replace(RECORD, json, false);
        });
        return folder;
    }

    /**
     * Opens a run.
     *
     * @throws InputException if there is none, or it is damaged or of a later format
     */
    public static RunFolder open(Path path) {
        if (!Files.exists(path.resolve(RECORD))) {
            throw new InputException(
                    Files.exists(path)
                            ? path + " is not a run: it has no " + RECORD + "."
                            : "There is no run " + path + ".");
        }
        byte[] json = readAll(path, RECORD);
        String format;
        try {
            Fields fields = Json.read(json);
            format = RunRecord.format(fields);
            if (format.equals(Integer.toString(RunRecord.FORMAT))) {
                return new RunFolder(path, RunRecord.from(fields), json, Duration.ZERO);
            }
        } catch (IOException | InputException | IllegalArgumentException malformed) {
            throw damaged(path, RECORD + " is cut short or was edited");
        }
        throw new InputException(path + " has run format " + format + ", but this version of mcmc reads format "
                + RunRecord.FORMAT + ". Update mcmc.");
    }

    /** The columns that lie in a folder, whatever state the rest of its run is in. */
    public static Optional<Table> columnsIn(Path folder) {
        return Optional.of(folder.resolve(COLUMNS)).filter(Files::exists).map(Tables::open);
    }

    public Path path() {
        return path;
    }

    public RunRecord record() {
        return record;
    }

    @Override
    public Optional<Table> columns() {
        return record.rows() > 0 ? Optional.of(Tables.open(path.resolve(COLUMNS))) : Optional.empty();
    }

    /** The run's present state. */
    public Checkpoint checkpoint() {
        byte[] bytes = readAll(path, CHECKPOINT);
        int length = bytes.length - Integer.BYTES;
        if (length < Integer.BYTES || ByteBuffer.wrap(bytes).getInt(length) != Binary.checksum(bytes, 0, length)) {
            throw damaged(path, CHECKPOINT + " fails its checksum");
        }
        try (DataInputStream in = new DataInputStream(new ByteArrayInputStream(bytes))) {
            if (in.readInt() != recordChecksum) {
                throw damaged(path, RECORD + " was edited, or belongs to another run");
            }
            Checkpoint checkpoint = Checkpoint.read(in);
            for (int chain = 0; chain < checkpoint.chains().size(); chain++) {
                if (!chainFile(chain).holds(checkpoint.chains().get(chain).blocks())) {
                    throw damaged(path, chainName(chain) + " is missing or cut short");
                }
            }
            return checkpoint;
        } catch (IOException endsEarly) {
            throw damaged(path, CHECKPOINT + " is cut short");
        }
    }

    @Override
    public void append(int chain, List<Integer> earlier, double[][] columns, int count) {
        writing(() -> chainFile(chain).append(earlier, columns, count));
    }

    @Override
    public void read(int chain, List<Integer> blocks, int first, double[][] columns) {
        try {
            if (!chainFile(chain).read(blocks, first, columns)) {
                throw damaged(path, chainName(chain) + " fails its checksum");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read the run " + path, failure);
        }
    }

    @Override
    public void save(Checkpoint checkpoint) {
        writing(() -> {
            boolean durable = System.nanoTime() - syncFrom >= 0;
            if (durable) {
                for (Path file : RunLock.runFiles(path)) {
                    sync(file);
                }
            }
            replace(CHECKPOINT, seal(checkpoint), durable);
        });
    }

    private byte[] seal(Checkpoint checkpoint) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeInt(recordChecksum);
        checkpoint.write(out);
        out.writeInt(Binary.checksum(bytes.toByteArray(), 0, bytes.size()));
        return bytes.toByteArray();
    }

    private void replace(String name, byte[] contents, boolean durable) throws IOException {
        Path pending = Files.write(path.resolve(PENDING), contents);
        if (durable) {
            sync(pending);
        }
        Files.move(pending, path.resolve(name), StandardCopyOption.ATOMIC_MOVE);
    }

    private static void sync(Path file) throws IOException {
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
            channel.force(false);
        }
    }

    private ChainFile chainFile(int chain) {
        int salt = recordChecksum + Integer.reverse(chain);
        return new ChainFile(path.resolve(chainName(chain)), record.quantities().size(), salt);
    }

    private static String chainName(int chain) {
        return CHAIN_PREFIX + (chain + 1) + CHAIN_SUFFIX;
    }

    private static byte[] readAll(Path folder, String name) {
        try {
            return Files.readAllBytes(folder.resolve(name));
        } catch (NoSuchFileException missing) {
            throw damaged(folder, name + " is missing");
        } catch (IOException failure) {
            throw new InputException(
                    "Cannot read " + folder.resolve(name) + ": " + Failures.describe(failure) + ".", failure);
        }
    }

    private static InputException damaged(Path folder, String how) {
        return new InputException("The run " + folder + " is damaged: " + how + ". Restore a copy, or fit again.");
    }

    private void writing(Writing action) {
        try {
            action.run();
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot write the run " + path, failure);
        }
    }

    private interface Writing {
        void run() throws IOException;
    }
}
