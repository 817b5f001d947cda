package io.mcmc.core.store;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import io.mcmc.api.Transition;
import java.util.Arrays;
import java.util.List;

/** The figures of each draw's transition. A chain that began under another sampler has NaN for its first draws. */
record StoredTransitions(BlockStore store, List<ChainState> states, int kept) implements Draws {
    @Override
    public List<Quantity> quantities() {
        return Transition.QUANTITIES;
    }

    @Override
    public int chains() {
        return states.size();
    }

    @Override
    public int length(int chain) {
        return kept;
    }

    @Override
    public double[][] values(int quantity) {
        double[][] values = new double[states.size()][kept];
        for (int chain = 0; chain < values.length; chain++) {
            ChainState state = states.get(chain);
            int unnoted = Math.min(kept, state.kept() - state.noted());
            double[][] noted = {unnoted == 0 ? values[chain] : new double[kept - unnoted]};
            if (unnoted < kept) {
                store.read(chain, state.transitionBlocks(), quantity, noted);
            }
            System.arraycopy(noted[0], 0, values[chain], unnoted, kept - unnoted);
            Arrays.fill(values[chain], 0, unnoted, Double.NaN);
        }
        return values;
    }
}
