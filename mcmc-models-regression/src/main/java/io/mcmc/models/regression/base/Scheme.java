package io.mcmc.models.regression.base;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Estimand;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.regression.Predictors;
import java.util.List;
import java.util.function.Consumer;

/** A regression's parameters, and the way to draws of them. The coefficients come first, and then the extras. */
public interface Scheme {
    List<Quantity> parameters();

    List<Extra> extras();

    Coordinates coordinates();

    Sampler sampler(SamplingContext context);

    /** What any further parameters add to the linear predictors of the fitted rows, or of new ones. */
    default Effects effects(Predictors rows, Consumer<String> notes) {
        return Effects.NONE;
    }

    /** The groups' part of a linear predictor. */
    interface Effects {
        Effects NONE = (draw, from, to, eta, variances) -> {};

        /**
         * Adds that of rows {@code from} to {@code to - 1} to the start of {@code eta}. Effects that are to be integrated
         * out are normal with mean 0, and add their variance to {@code variances} instead.
         */
        void add(double[] draw, int from, int to, double[] eta, double[] variances);

        /** As a prediction takes them. */
        default Effects under(Estimand.Groups groups) {
            return this;
        }

        /** With those of every level that has only one row integrated out; this same object if there is none. */
        default Effects sharedOnly() {
            return this;
        }
    }
}
