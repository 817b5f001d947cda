package io.mcmc.models.changepoint;

import io.mcmc.api.InputException;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Option;
import io.mcmc.api.Quantity;
import io.mcmc.api.Request;
import io.mcmc.math.regression.CoefficientPrior;
import io.mcmc.math.regression.Difference;
import io.mcmc.math.regression.Predictors;
import io.mcmc.math.regression.WeakPrior;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** A regime's coefficients. Their prior must be proper, since a regime may be one row long. */
final class Coefficients {
    static final Option<double[]> MEAN =
            Option.numbers("b0", "With --B0: the coefficients' prior mean, one value or one for each. Default: 0.");
    static final Option<double[]> PRECISION = Option.numbers(
            "B0", "Their prior precision: one value, one for each, or a whole matrix. Default: scaled by the data.");
    static final List<ModelProvider.PriorHelp> HELP =
            List.of(new ModelProvider.PriorHelp("COEFFICIENT", "normal, scaled by the data; it holds in every regime"));

    /** The spread of a probit's linear predictor, relative to a logit's. */
    static final double PROBIT_SPREAD = 0.625;

    /** For the functions that stop without {@code b0} and {@code B0}. */
    static final Difference REQUIRED = Difference.required("the coefficients", "scaled by the data", "--B0")
            .unless("--prior weak");

    private Coefficients() {}

    /** The preset for a linear predictor of this centre and spread, which a stored run keeps. */
    static Supplier<WeakPrior> weak(Request request, Predictors x, double centre, double spread) {
        return () -> {
            double[] kept = request.priors().replay("a regime's linear predictor", centre, spread);
            return WeakPrior.of(x, kept[0], kept[1]);
        };
    }

    /** The default is the preset, freed of the origin in products and powers; {@code --prior weak} leaves it as it is. */
    static CoefficientPrior prior(Request request, Predictors x, Supplier<WeakPrior> preset) {
        boolean given = request.options().isGiven(PRECISION);
        if (!given && request.options().isGiven(MEAN)) {
            throw new InputException(
                    "--b0 needs the precision --B0. Give both, or neither for a prior scaled by the data.");
        }
        boolean weak = request.priors().weak();
        CoefficientPrior prior = new CoefficientPrior(
                request, x.names(), weak ? preset : () -> preset.get().apart(x), !given || weak);
        if (!prior.isProper()) {
            throw new InputException("--B0 must be positive definite: a regime can be one row long, so a flat prior"
                    + " gives an improper posterior. Raise it, or leave it out for a prior scaled by the data.");
        }
        if (!prior.isNormal()) {
            throw new InputException("A coefficient's prior must be normal in a change-point model. Use"
                    + " --prior 'NAME=normal(mean,sd)', or --b0 and --B0.");
        }
        return prior;
    }

    /** Those of one regime, in a list that can take its further parameters. */
    static List<Quantity> of(Predictors x, String regime) {
        List<Quantity> quantities = new ArrayList<>();
        for (String name : x.names()) {
            quantities.add(Quantity.real(name + "[" + regime + "]"));
        }
        return quantities;
    }
}
