package io.mcmc.models.latent.align;

import io.mcmc.api.Draws;
import io.mcmc.api.Quantity;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Draws whose factors all face one way. Only the maps are held; each quantity is turned when it is asked for. */
public final class AlignedDraws {
    private final Draws stored;
    private final @Nullable Mixture[] mixtures;

    /** A quantity as the factor of a given number, made from a row of sampled ones. */
    private record Mixture(int[] row, int factor, double[][][] maps) {}

    public static Draws of(Draws stored, List<FactorGroup> groups) {
        return stored.computed(stored.quantities(), new AlignedDraws(stored, groups)::values);
    }

    private AlignedDraws(Draws stored, List<FactorGroup> groups) {
        this.stored = stored;
        mixtures = new Mixture[stored.quantities().size()];
        for (FactorGroup group : groups) {
            double[][][] maps = Procrustes.maps(stored, group);
            for (int[][] rows : List.of(group.loadings(), group.scores())) {
                for (int[] row : rows) {
                    for (int factor = 0; factor < row.length; factor++) {
                        mixtures[row[factor]] = new Mixture(row, factor, maps);
                    }
                }
            }
        }
    }

    private double[][] values(int quantity) {
        Mixture mixture = mixtures[quantity];
        if (mixture == null || stored.quantities().get(quantity).kind() == Quantity.Kind.CONSTANT) {
            return stored.values(quantity);
        }
        double[][] aligned = new double[stored.chains()][];
        Arrays.setAll(aligned, chain -> new double[stored.length(chain)]);
        for (int k = 0; k < mixture.row.length; k++) {
            double[][] sampled = stored.values(mixture.row[k]);
            for (int chain = 0, first = 0; chain < aligned.length; first += aligned[chain++].length) {
                addWeighted(sampled[chain], mixture.maps[k][mixture.factor], first, aligned[chain]);
            }
        }
        return aligned;
    }

    private static void addWeighted(double[] values, double[] weights, int first, double[] sums) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += values[i] * weights[first + i];
        }
    }
}
