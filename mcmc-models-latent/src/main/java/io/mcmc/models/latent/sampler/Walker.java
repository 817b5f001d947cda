package io.mcmc.models.latent.sampler;

import io.mcmc.models.latent.trait.ScoreIntegral;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One chain of a {@link LocalSampler}. A state is laid out as {@link io.mcmc.models.latent.trait.Layout} says. */
public interface Walker {
    /** Adapts at each start in turn, so that the moves suit all their modes, and stays near the last. */
    void warmUp(List<double[]> starts, int iterations);

    /** Advances, perhaps leaving out the moves that leap to a mirror image or turn the factors. */
    void sweep(boolean leaps);

    /** A copy of the state, with all that {@link #integral} needs. */
    double[] state();

    void moveTo(double[] state);

    ScoreIntegral integral();

    /** Writes the state's outputs. */
    void report(double[] draw);

    void save(DataOutput out) throws IOException;

    void restore(DataInput in) throws IOException;

    default Map<String, Double> statistics() {
        return Map.of();
    }
}
