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
 * @param transitionBlocks the same for the figures of their transitions, which may begin later than the draws
 */
public record ChainState(
        int iterations,
        List<Integer> blocks,
        byte[] stream,
        byte[] kernel,
        Map<String, Double> statistics,
        Optional<String> fault,
        List<Integer> transitionBlocks) {

    /** Of a chain that notes no transitions. */
    public ChainState(
            int iterations,
            List<Integer> blocks,
            byte[] stream,
            byte[] kernel,
            Map<String, Double> statistics,
            Optional<String> fault) {
        this(iterations, blocks, stream, kernel, statistics, fault, List.of());
    }

    public int kept() {
        return total(blocks);
    }

    /** How many of the last kept draws have their transitions' figures. */
    int noted() {
        return total(transitionBlocks);
    }

    private static int total(List<Integer> sizes) {
        int total = 0;
        for (int size : sizes) {
            total += size;
        }
        return total;
    }

    /** This state, for a copy of the chain that is cut into other blocks. */
    public ChainState inBlocks(List<Integer> ofDraws, List<Integer> ofTransitions) {
        return new ChainState(iterations, ofDraws, stream, kernel, statistics, fault, ofTransitions);
    }

    /** Leaves out the transitions' blocks, for which format 1 has no place here. */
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
