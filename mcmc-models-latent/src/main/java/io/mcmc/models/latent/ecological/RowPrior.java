package io.mcmc.models.latent.ecological;

import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Request;
import io.mcmc.math.regression.Settings;
import java.util.List;

/**
 * The prior of one row's logits: their level is normal, and their variance is inverse gamma.
 *
 * @param shape half of the option a
 * @param scale half of the option b
 */
record RowPrior(double mean, double variance, double shape, double scale) {
    /** The options of one row. */
    record Declared(
            int row, Option<Double> mean, Option<Double> variance, Option<Double> count, Option<Double> squares) {
        static final List<Declared> BOTH = List.of(of(0), of(1));

        private static Declared of(int row) {
            return new Declared(
                    row,
                    Option.number("m" + row, "The prior mean of mu" + row + ".").withDefault("0"),
                    Option.number("M" + row, "Its prior variance.").withDefault("2.287656"),
                    Option.number("a" + row, "sigma2_" + row + " ~ inv_gamma(a" + row + "/2, b" + row + "/2).")
                            .withDefault("0.825"),
                    Option.number("b" + row, "See --a" + row + ".").withDefault("0.0105"));
        }

        RowPrior read(Request request) {
            Options options = request.options();
            RowPrior prior = new RowPrior(
                    options.get(mean),
                    Settings.positive(options, variance),
                    Settings.positive(options, count) / 2,
                    Settings.positive(options, squares) / 2);
            request.priors().record("mu" + row, Settings.normal(prior.mean, Math.sqrt(prior.variance)), true);
            request.priors()
                    .record(
                            "sigma2_" + row,
                            "inv_gamma(" + Settings.format(prior.shape) + "," + Settings.format(prior.scale) + ")",
                            true);
            return prior;
        }
    }

    double logDensityOfLevel(double level) {
        return -0.5 * (level - mean) * (level - mean) / variance;
    }
}
