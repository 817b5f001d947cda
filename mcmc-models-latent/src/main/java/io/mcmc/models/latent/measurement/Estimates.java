package io.mcmc.models.latent.measurement;

import io.mcmc.api.Draws;
import io.mcmc.api.Workers;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Output;
import io.mcmc.models.latent.trait.Traits;
import java.util.List;

/**
 * A fitted measurement model's draws, by place in the state.
 *
 * @param positions for each place, its position among the outputs; -1 if it is not reported
 */
record Estimates(Traits traits, Vocabulary words, List<Output> outputs, int[] positions, Draws draws, Workers workers) {
    Layout layout() {
        return traits.layout();
    }

    boolean isReported(int place) {
        return positions[place] >= 0;
    }

    boolean hasScores() {
        return isReported(layout().score(1, 0));
    }

    Output output(int place) {
        return outputs.get(positions[place]);
    }

    /** The reported values, with the chains end to end. */
    double[] values(int place) {
        return Chains.pooled(draws.values(positions[place]));
    }

    /** The posterior mean; NaN if the place is not reported. */
    double mean(int place) {
        return isReported(place) ? Moments.mean(values(place)) : Double.NaN;
    }

    /** The posterior means of a run of places. */
    double[] means(int first, int count) {
        double[] means = new double[count];
        workers.forEach(count, i -> means[i] = mean(first + i));
        return means;
    }

    /** The medians and 95% intervals at some places. */
    Intervals intervals(int[] places) {
        return Intervals.of(places.length, i -> values(places[i]), 0.95, workers);
    }

    String scoreName(int lane) {
        return words.lane(words.score, lane, layout());
    }

    String loadingName(int lane) {
        return words.lane(lane == 0 ? words.intercept : words.loading, lane, layout());
    }
}
