package io.mcmc.models.latent.sampler;

import io.mcmc.models.latent.input.Indicator;
import io.mcmc.models.latent.trait.Bloc;
import io.mcmc.models.latent.trait.Cells;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.Evaluator;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Metropolis steps that change the sign of one factor within one {@link Bloc}. Only its anchors and the answers that tie
 * it to the rest can tell the two signs apart, so both may matter, and no trajectory leads from one to the other.
 */
final class BlocMirrors {
    private final Coefficients prior;
    private final List<Mirror> mirrors = new ArrayList<>();

    private record Mirror(int[] places, Cells disturbed) {}

    BlocMirrors(Traits traits) {
        prior = traits.prior();
        Layout layout = traits.layout();
        for (Bloc bloc : Bloc.loose(traits.answers())) {
            for (int lane = 1; lane <= layout.factors(); lane++) {
                BitSet negated = new BitSet();
                bloc.places(layout, lane)
                        .filter(place -> !prior.fixed()[place] && prior.sign()[place] == 0)
                        .forEach(negated::set);
                mirrors.add(new Mirror(negated.stream().toArray(), disturbed(traits, lane, negated)));
            }
        }
    }

    /** The cells of which either the score or the loading is negated, but not both. */
    private static Cells disturbed(Traits traits, int lane, BitSet negated) {
        Layout layout = traits.layout();
        List<Indicator> columns = new ArrayList<>();
        for (Indicator column : traits.answers().columns()) {
            boolean ofLoading = negated.get(layout.loading(lane, columns.size()));
            columns.add(column.among(subject -> negated.get(layout.score(lane, subject)) != ofLoading));
        }
        return traits.cells(columns);
    }

    /** Tries each step half of the time, lest a sure one only alternate, and returns the log likelihood's change. */
    double sweep(double[] state, Evaluator evaluator, RandomGenerator random) {
        double total = 0;
        for (Mirror mirror : mirrors) {
            if (random.nextBoolean()) {
                double before = evaluator.logLikelihood(mirror.disturbed, state);
                double ofPrior = negate(mirror.places, state);
                double change = evaluator.logLikelihood(mirror.disturbed, state) - before;
                if (change + ofPrior > -random.nextExponential()) {
                    total += change;
                } else {
                    negate(mirror.places, state);
                }
            }
        }
        return total;
    }

    /** Returns the change in the log prior. */
    private double negate(int[] places, double[] state) {
        double change = 0;
        for (int place : places) {
            state[place] = -state[place];
            change += 2 * prior.precision()[place] * prior.mean()[place] * state[place];
        }
        return change;
    }
}
