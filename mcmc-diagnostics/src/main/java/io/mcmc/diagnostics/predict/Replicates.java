package io.mcmc.diagnostics.predict;

import io.mcmc.api.Observations;
import io.mcmc.api.Replicable;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.draws.DrawRows;
import io.mcmc.math.random.RandomStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** Data sets simulated by a model, one from each draw. They are made when asked for and never held together. */
public record Replicates(Replicable model, DrawRows draws, long seed) {
    public Observations observed() {
        return model.observations();
    }

    /** A function of each of at most so many data sets, from evenly spaced draws. */
    public <T> List<T> map(int most, Function<double[], T> function, Workers workers) {
        int count = Math.min(most, draws.size());
        int size = observed().size();
        List<T> results = new ArrayList<>(Collections.nCopies(count, null));
        workers.forEach(count, i -> {
            int draw = (int) ((long) i * draws.size() / count);
            double[] values = new double[size];
            model.replicate(draws.row(draw), RandomStream.of(seed + draw, 0), values);
            results.set(i, function.apply(values));
        });
        return results;
    }
}
