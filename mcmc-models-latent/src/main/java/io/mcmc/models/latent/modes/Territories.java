package io.mcmc.models.latent.modes;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.List;

/** Divides the states among some starts, by which columns the factors explain. No change of the frame alters that. */
final class Territories {
    /** Starts whose communalities are nearer than this share a territory. */
    private static final double LEAST_DISTANCE = 0.3;

    private final Traits traits;
    private final List<double[]> centres = new ArrayList<>();

    Territories(Traits traits, List<double[]> starts) {
        this.traits = traits;
        for (double[] start : starts) {
            double[] centre = communalities(start);
            if (centres.stream().allMatch(other -> distance(other, centre) > LEAST_DISTANCE)) {
                centres.add(centre);
            }
        }
    }

    int of(double[] state) {
        double[] own = communalities(state);
        int nearest = 0;
        for (int c = 1; c < centres.size(); c++) {
            nearest = distance(centres.get(c), own) < distance(centres.get(nearest), own) ? c : nearest;
        }
        return nearest;
    }

    private static double distance(double[] one, double[] other) {
        return Matrices.norm(Matrices.plus(one, -1, other));
    }

    /** The share of each column's variance that the factors explain. */
    private double[] communalities(double[] state) {
        Layout layout = traits.layout();
        double[] shares = new double[layout.columns()];
        for (int j = 0; j < shares.length; j++) {
            double common = 0;
            for (int lane = 1; lane <= layout.factors(); lane++) {
                common += state[layout.loading(lane, j)] * state[layout.loading(lane, j)];
            }
            boolean isContinuous = traits.answers().columns().get(j).isContinuous();
            shares[j] = common / (common + (isContinuous ? Math.exp(state[layout.end() + traits.slots()[j]]) : 1));
        }
        return shares;
    }
}
