package io.mcmc.core.store;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Draws that are fetched from a store as they are asked for. Neighbouring quantities lie together in each block, so
 * they are fetched together, as a stripe, and the last few stripes are kept.
 */
final class StoredDraws implements Draws {
    private static final int VALUES_PER_STRIPE = 1 << 17;
    private static final int STRIPES_KEPT = 8;

    private final List<Quantity> quantities;
    private final RunStore store;
    private final List<ChainState> states;
    private final int kept;
    private final int width;
    private final Stripe[] recent = new Stripe[STRIPES_KEPT];

    StoredDraws(List<Quantity> quantities, RunStore store, List<ChainState> states, int kept) {
        this.quantities = quantities;
        this.store = store;
        this.states = states;
        this.kept = kept;
        width = Math.max(1, VALUES_PER_STRIPE / Math.max(1, kept * states.size()));
    }

    @Override
    public List<Quantity> quantities() {
        return quantities;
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
        Objects.checkIndex(quantity, quantities.size());
        return (width == 1 ? new Stripe(quantity) : stripe(quantity / width)).values(quantity);
    }

    private synchronized Stripe stripe(int number) {
        int slot = number % STRIPES_KEPT;
        if (recent[slot] == null || recent[slot].first != number * width) {
            recent[slot] = new Stripe(number * width);
        }
        return recent[slot];
    }

    private final class Stripe {
        private final int first;
        private final List<double[][]> byChain = new ArrayList<>();

        Stripe(int first) {
            this.first = first;
        }

        synchronized double[][] values(int quantity) {
            for (int chain = byChain.size(); chain < states.size(); chain++) {
                double[][] columns = new double[Math.min(width, quantities.size() - first)][kept];
                store.read(chain, states.get(chain).blocks(), first, columns);
                byChain.add(columns);
            }
            double[][] values = new double[states.size()][];
            for (int chain = 0; chain < values.length; chain++) {
                values[chain] = byChain.get(chain)[quantity - first];
            }
            return values;
        }
    }
}
