package io.mcmc.models.regression.svd;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * The priors of an SVD regression: σ² is inverse gamma, and so is each τ². A component's γ is 0 with the probability
 * {@code spikes}, and otherwise normal with the mean {@code centres} and the variance σ² τ² / d².
 */
record SpikeAndSlab(
        double shape, double rate, double[] slabShapes, double[] slabRates, double[] centres, double[] spikes) {
    private static final Option<Double> A0 = Option.number("a0", "With --b0: sigma2 ~ inverse gamma(a0/2, b0/2).")
            .withDefault("0");
    private static final Option<Double> B0 = Option.number("b0", "See --a0.").withDefault("0");
    private static final Option<double[]> C0 = Option.numbers(
                    "c0", "With --d0: tau2 ~ inverse gamma(c0/2, d0/2); one value, or one for each component.")
            .withDefault("2");
    private static final Option<double[]> D0 = Option.numbers("d0", "See --c0.").withDefault("2");
    static final Option<double[]> G0 = Option.numbers(
            "g0", "The prior mean of an included gamma, otherwise 0. If it is given, nothing is centred.");
    private static final Option<double[]> W0 =
            Option.numbers("w0", "The prior probability that a gamma is 0.").withDefault("0.5");

    static final List<Option<?>> OPTIONS = List.of(Predictors.FORMULA, A0, B0, C0, D0, G0, W0);

    static SpikeAndSlab read(Request request, int rank) {
        Options options = request.options();
        List<String> names =
                IntStream.rangeClosed(1, rank).mapToObj(i -> "gamma[" + i + "]").toList();
        SpikeAndSlab prior = new SpikeAndSlab(
                Settings.nonNegative(A0, options.get(A0)) / 2,
                Settings.nonNegative(B0, options.get(B0)) / 2,
                Matrices.scaled(0.5, Settings.each(options, C0, names)),
                Matrices.scaled(0.5, Settings.each(options, D0, names)),
                options.isGiven(G0) ? Settings.each(options, G0, names) : new double[rank],
                Settings.each(options, W0, names));
        if (DoubleStream.concat(Arrays.stream(prior.slabShapes), Arrays.stream(prior.slabRates))
                .anyMatch(value -> value <= 0)) {
            throw new InputException("--c0 and --d0 must be above 0, or the posterior of tau2 is improper.");
        }
        if (Arrays.stream(prior.spikes).anyMatch(spike -> spike < 0 || spike > 1)
                || Arrays.stream(prior.spikes).allMatch(spike -> spike == 1)) {
            throw new InputException(
                    "--w0 must be from 0 to 1, and below 1 for some component: at 1 every coefficient is 0.");
        }
        request.priors()
                .record(
                        "sigma2",
                        "inv_gamma(" + Settings.format(prior.shape) + "," + Settings.format(prior.rate) + ")",
                        prior.isProper());
        request.priors()
                .record(
                        "tau2",
                        "inv_gamma(" + describe(prior.slabShapes) + "," + describe(prior.slabRates) + ")",
                        true);
        request.priors()
                .record(
                        "gamma",
                        "0 with probability " + describe(prior.spikes) + ", else normal around "
                                + describe(prior.centres),
                        true);
        return prior;
    }

    private static String describe(double[] values) {
        return Moments.isConstant(values)
                ? Settings.format(values[0])
                : "["
                        + Settings.list(
                                Arrays.stream(values).mapToObj(Settings::format).toList()) + "]";
    }

    boolean isProper() {
        return shape > 0 && rate > 0;
    }
}
