package io.mcmc.models.changepoint;

import io.mcmc.api.Column;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.regression.WeakPrior;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.changepoint.model.Outcome;
import io.mcmc.models.changepoint.model.Regimes;
import io.mcmc.models.changepoint.segment.LinearSegments;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Breaks in a linear regression and the variance of its errors. */
public final class LinearChangeProvider extends ChangeProvider {
    private static final Option<Double> C0 = Option.number(
                    "c0", "With --d0: each regime's sigma2 is inverse gamma(c0/2, d0/2).")
            .withDefault("2");
    private static final Option<Double> D0 =
            Option.number("d0", "See --c0. Default: half the errors' variance within short windows.");

    public LinearChangeProvider() {
        super("linear-change", "Change points in a linear regression and its variance", "MCMCregressChange");
    }

    @Override
    String regimeHelp() {
        return "y is normal with mean X b[j] + offset and variance sigma2[j].";
    }

    @Override
    public Optional<String> example() {
        return Optional.of("--data examples/data/nile.csv --formula 'flow ~ 1' --time year");
    }

    @Override
    List<Option<?>> ownOptions() {
        return List.of(Coefficients.MEAN, Coefficients.PRECISION, C0, D0);
    }

    @Override
    public List<PriorHelp> priors() {
        return Coefficients.HELP;
    }

    /** The default of --d0 was half the variance of the whole response, and the run recorded half of that. */
    @Override
    public Map<String, List<String>> formerDefaults(StoredFit fit) {
        Map<String, List<String>> options = new HashMap<>(super.formerDefaults(fit));
        String prior = fit.priors().get("sigma2");
        if (prior != null && !fit.isGiven(D0)) {
            double scale = Double.parseDouble(prior.substring(prior.indexOf(',') + 1, prior.indexOf(')')));
            options.put(D0.name(), List.of(Double.toString(2 * scale)));
        }
        return options;
    }

    @Override
    Regimes regimes(Request request, Predictors x, Column response) {
        double[] y = response.numbers();
        Options options = request.options();
        double shape = BreakOptions.shape(options, C0) / 2;
        double d0 = options.isGiven(D0)
                ? Settings.positive(options, D0)
                : request.priors().replay("d0", noiseVariance(x, y, response) / 2)[0];
        double scale = d0 / 2;
        if (!(scale > 1e-240 && scale < 1e240)) {
            throw new InputException("--d0, or by default half the errors' variance in " + response.name()
                    + ", must be from 1e-240 to 1e240. Rescale the response.");
        }
        CoefficientPrior prior = Coefficients.prior(request, x, () -> WeakPrior.ofMeasured(x, y));
        record(request, "sigma2", "inv_gamma", shape, scale);
        return new Regimes(
                new LinearSegments(x, y, prior, shape, scale),
                regime -> {
                    List<Quantity> quantities = Coefficients.of(x, regime);
                    quantities.add(Quantity.positive("sigma2[" + regime + "]"));
                    return quantities;
                },
                0,
                x.observations(y, new double[0], false),
                new Law());
    }

    private static double noiseVariance(Predictors x, double[] y, Column response) {
        double[] net = Matrices.plus(y, -1, x.offset());
        if (Moments.isConstant(net)) {
            throw new InputException(response.name() + " does not vary, so it cannot scale the default priors."
                    + " Check the data, or give --b0, --B0 and --d0.");
        }
        double whole = Moments.variance(net);
        return Math.min(whole, NoiseVariance.of(x, net).orElse(whole));
    }

    private record Law() implements Outcome {
        @Override
        public double mean(Predictors x, int row, double[] parameters) {
            return Outcome.linearPredictor(x, row, parameters);
        }

        @Override
        public double simulate(Predictors x, int row, double[] parameters, RandomGenerator random) {
            return mean(x, row, parameters) + Math.sqrt(parameters[parameters.length - 1]) * random.nextGaussian();
        }
    }
}
