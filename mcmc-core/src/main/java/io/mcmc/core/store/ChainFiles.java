package io.mcmc.core.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;

/** A run's files of one kind, one for each chain. */
record ChainFiles(RecordFile run, String suffix, int quantities) implements BlockStore {
    @Override
    public void append(int chain, List<Integer> earlier, double[][] columns, int count) {
        run.writing(() -> file(chain).append(earlier, columns, count));
    }

    @Override
    public void read(int chain, List<Integer> blocks, int first, double[][] columns) {
        try {
            if (!file(chain).read(blocks, first, columns)) {
                throw run.damaged(name(chain) + " fails its checksum");
            }
        } catch (IOException failure) {
            throw new UncheckedIOException("Cannot read the run " + run.folder(), failure);
        }
    }

    void requireWhole(int chain, List<Integer> blocks) {
        if (!file(chain).holds(blocks)) {
            throw run.damaged(name(chain) + " is missing or cut short");
        }
    }

    private ChainFile file(int chain) {
        return new ChainFile(run.folder().resolve(name(chain)), quantities, run.checksum() + Integer.reverse(chain));
    }

    private String name(int chain) {
        return RunFolder.CHAIN_PREFIX + (chain + 1) + suffix;
    }
}
