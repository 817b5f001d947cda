package io.mcmc.core.store;

import io.mcmc.api.Draws;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Columns of values for each chain, in blocks. Different chains may be written, and anything read, at the same time. */
public interface BlockStore {
    /**
     * Stores the first {@code count} values of each quantity as a chain's next block, in place of any later ones. The
     * store may keep the arrays.
     *
     * @param earlier the sizes of the chain's blocks so far
     */
    void append(int chain, List<Integer> earlier, double[][] columns, int count);

    /** Fills the arrays with the start of the values of the quantities from {@code first} on, in a chain with these blocks. */
    void read(int chain, List<Integer> blocks, int first, double[][] columns);

    /** Stores a chain of other draws as one of this store's, and returns the sizes of its blocks. */
    default List<Integer> copy(Draws draws, int from, int to) {
        List<Integer> blocks = new ArrayList<>();
        int width = draws.quantities().size();
        int perBlock =
                (int) Math.max(1, Math.min(1 << 20, Runtime.getRuntime().maxMemory() / 4 / Double.BYTES / width));
        for (int start = 0; start < draws.length(from); start += perBlock) {
            int count = Math.min(perBlock, draws.length(from) - start);
            double[][] columns = new double[width][];
            for (int quantity = 0; quantity < width; quantity++) {
                columns[quantity] = Arrays.copyOfRange(draws.values(quantity)[from], start, start + count);
            }
            append(to, blocks, columns, count);
            blocks.add(count);
        }
        return blocks;
    }
}
