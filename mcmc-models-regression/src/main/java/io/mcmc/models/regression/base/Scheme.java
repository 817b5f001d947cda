package io.mcmc.models.regression.base;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.math.regression.Predictors;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;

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
        Effects NONE = (draw, from, to, eta, noise) -> {};

        /**
         * Adds that of rows {@code from} to {@code to - 1} to the start of {@code eta}.
         *
         * @param noise standard normal draws, for groups that the fit never saw
         */
        void add(double[] draw, int from, int to, double[] eta, DoubleSupplier noise);
    }
}
