package io.mcmc.core.store;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * All that a chain needs to go on, and what its kernel had to report.
 *
 * @param iterations draws since the warm-up, before thinning
 * @param blocks the number of kept draws in each stored block
 */
public record ChainState(
        int iterations,
        List<Integer> blocks,
        byte[] stream,
        byte[] kernel,
        Map<String, Double> statistics,
        Optional<String> fault) {

    public int kept() {
        int kept = 0;
        for (int block : blocks) {
            kept += block;
        }
        return kept;
    }

    /** This state, for a copy of the chain that is cut into other blocks. */
    public ChainState inBlocks(List<Integer> others) {
        return new ChainState(iterations, others, stream, kernel, statistics, fault);
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(iterations);
        Binary.writeList(out, blocks, DataOutput::writeInt);
        Binary.writeBytes(out, stream);
        Binary.writeBytes(out, kernel);
        Binary.writeList(out, new TreeMap<>(statistics).entrySet(), (to, statistic) -> {
            to.writeUTF(statistic.getKey());
            to.writeDouble(statistic.getValue());
        });
        out.writeUTF(fault.orElse(""));
    }

    static ChainState read(DataInput in) throws IOException {
        int iterations = in.readInt();
        List<Integer> blocks = Binary.readList(in, DataInput::readInt);
        byte[] stream = Binary.readBytes(in);
        byte[] kernel = Binary.readBytes(in);
        Map<String, Double> statistics = new TreeMap<>();
        for (int left = in.readInt(); left > 0; left--) {
            statistics.put(in.readUTF(), in.readDouble());
        }
        Optional<String> fault = Optional.of(in.readUTF()).filter(text -> !text.isEmpty());
        return new ChainState(iterations, blocks, stream, kernel, statistics, fault);
    }
}
