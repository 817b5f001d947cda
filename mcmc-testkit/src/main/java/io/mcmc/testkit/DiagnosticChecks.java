package io.mcmc.testkit;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Draws;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.Result;
import io.mcmc.api.Workers;
import io.mcmc.core.chain.Threads;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/** Checks of a diagnostic, on made-up draws. */
record DiagnosticChecks(Diagnostic diagnostic, Options options) {
    private static final int LENGTH = 200;

    void deterministic() {
        Result alone = examine(4, LENGTH, 0.5, Workers.SERIAL);
        if (!alone.toString().equals(examine(4, LENGTH, 0.5, new Threads(4)).toString())) {
            throw new Check.Fault("The same draws give different results on one thread and on four.");
        }
    }

    /** A constant, NaN, a single chain and very short chains must not stop it. */
    void oddDraws() {
        examine(4, LENGTH, Double.NaN, Workers.SERIAL);
        examine(1, LENGTH, 0, Workers.SERIAL);
        examine(2, 3, 0, Workers.SERIAL);
    }

    private Result examine(int chains, int length, double constant, Workers workers) {
        RandomGenerator random = RandomStream.of(1, 0);
        double[][][] values = new double[3][chains][length];
        for (int chain = 0; chain < chains; chain++) {
            Arrays.setAll(values[0][chain], i -> random.nextGaussian());
            Arrays.setAll(values[1][chain], i -> random.nextInt(2));
            Arrays.fill(values[2][chain], constant);
        }
        Draws draws = Draws.of(List.of(Quantity.real("x"), Quantity.event("event"), Quantity.real("still")), values);
        return diagnostic.examine(new Given(draws, List.of(), options, workers));
    }

    private record Given(Draws draws, List<Map<String, Double>> samplerStatistics, Options options, Workers workers)
            implements Diagnostic.Input {}
}
