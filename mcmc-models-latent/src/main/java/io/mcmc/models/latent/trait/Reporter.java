package io.mcmc.models.latent.trait;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Turns states into draws, for one chain. A link parameter is reported by its natural value, except that a precision
 * is reported as a variance.
 */
public final class Reporter {
    private final Traits traits;
    private final int[] places;
    private final double[] offsets;
    private final double[] units;
    private final double[] natural;
    private final int[] precisions;

    public Reporter(Traits traits, List<Output> outputs) {
        this.traits = traits;
        places = new int[outputs.size()];
        offsets = new double[places.length];
        units = new double[places.length];
        for (int q = 0; q < places.length; q++) {
            places[q] = outputs.get(q).place();
            offsets[q] = outputs.get(q).offset();
            units[q] = outputs.get(q).unit();
        }
        natural = new double[traits.links().size()];
        precisions = IntStream.range(0, traits.slots().length)
                .filter(j -> traits.answers().columns().get(j).isContinuous())
                .map(j -> traits.slots()[j])
                .toArray();
    }

    public void write(double[] state, double[] draw) {
        traits.links().decode(state, natural);
        for (int slot : precisions) {
            natural[slot] = 1 / natural[slot];
        }
        int end = traits.layout().end();
        for (int q = 0; q < places.length; q++) {
            draw[q] = offsets[q] + units[q] * (places[q] < end ? state[places[q]] : natural[places[q] - end]);
        }
    }
}
