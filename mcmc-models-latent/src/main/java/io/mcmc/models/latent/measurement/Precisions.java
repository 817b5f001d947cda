package io.mcmc.models.latent.measurement;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.math.regression.Settings;
import java.util.List;

/** Reads the precisions of normal priors. */
final class Precisions {
    private Precisions() {}

    /** One for each name, none of which may be flat. */
    static double[] positive(Options options, Option<double[]> option, List<String> names) {
        double[] precisions = Settings.each(options, option, names);
        for (double precision : precisions) {
            if (precision <= 0) {
                throw new InputException("--" + option.name() + " is a precision and must be above 0, not "
                        + Settings.format(precision) + ". Under a flat prior the posterior is improper, as when an item"
                        + " splits the subjects perfectly.");
            }
        }
        return precisions;
    }
}
