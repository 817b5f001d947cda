package io.mcmc.models.popdyn.common;

import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.api.Support;
import io.mcmc.sampling.Bounds;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A parameter with its prior, and the unbounded coordinate in which it is sampled.
 *
 * @param onVariance whether the parameter is an sd whose prior is stated on its square
 * @param guess a value of the size that the data suggest, for when the prior is vague
 */
public record Unknown(String name, Prior prior, boolean onVariance, double guess) {
    private static final double ONE_SD_BELOW = 0.1587;

    /** A prior narrower than this, in the coordinate, says more about where to look than the guess does. */
    private static final double FIRM = 1.2;

    private static final double WIDEST = 3;

    /** A normal distribution of the coordinate. */
    public record Range(double centre, double scale) {}

    public Unknown(String name, Prior prior, double guess) {
        this(name, prior, false, guess);
    }

    public Quantity quantity() {
        Support support = prior.support();
        return Quantity.within(
                name, onVariance ? new Support(Math.sqrt(support.lower()), Math.sqrt(support.upper())) : support);
    }

    /** The square of an sd. */
    public Quantity variance() {
        return Quantity.positive(varianceName(name));
    }

    /** Where the sds are among some unknowns. */
    public static int[] sdPositions(List<Unknown> unknowns) {
        return IntStream.range(0, unknowns.size())
                .filter(i -> unknowns.get(i).name.startsWith("sigma"))
                .toArray();
    }

    /** The name of an sd's square: {@code sigma2_obs[a]} for {@code sigma_obs[a]}. */
    public static String varianceName(String sd) {
        return "sigma2" + sd.substring("sigma".length());
    }

    public double value(double coordinate) {
        double stated = Bounds.value(prior.support(), coordinate);
        return onVariance ? Math.sqrt(stated) : stated;
    }

    public double coordinate(double value) {
        return Bounds.coordinate(prior.support(), stated(value));
    }

    private double stated(double value) {
        return onVariance ? value * value : value;
    }

    /** The prior's log density over the coordinate, given the value there. */
    public double logPriorOfCoordinate(double coordinate, double value) {
        return prior.logDensity(stated(value)) + Bounds.logJacobian(prior.support(), coordinate);
    }

    /** Returns the log prior density of some unknowns' values, and overwrites its gradient. */
    public static double logPriors(List<Unknown> unknowns, double[] values, double[] gradient) {
        double sum = 0;
        for (int i = 0; i < unknowns.size(); i++) {
            sum += unknowns.get(i).logPrior(values[i]);
            gradient[i] = unknowns.get(i).priorSlope(values[i]);
        }
        return sum;
    }

    /** The prior's log density over the value itself. */
    public double logPrior(double value) {
        return prior.logDensity(stated(value)) + (onVariance ? Math.log(2 * value) : 0);
    }

    private double priorSlope(double value) {
        return onVariance ? 2 * value * prior.slope(value * value) + 1 / value : prior.slope(value);
    }

    public double priorQuantile(double probability) {
        return onVariance ? Math.sqrt(prior.quantile(probability)) : prior.quantile(probability);
    }

    /** The given value if the prior allows it, and otherwise one near that end of the prior. */
    public double near(double value) {
        Support support = prior.support();
        return support.contains(stated(value)) ? value : priorQuantile(stated(value) > support.lower() ? 0.95 : 0.05);
    }

    /** The value so many scales from the centre of the {@link #range}. */
    public double atScore(double score) {
        Range range = range();
        return value(range.centre() + score * range.scale());
    }

    /** Where to look for the posterior: in a firm prior's bulk, and otherwise also around the guess. */
    public Range range() {
        double low = coordinate(priorQuantile(ONE_SD_BELOW));
        double high = coordinate(priorQuantile(1 - ONE_SD_BELOW));
        double centre = (low + high) / 2;
        double scale = (high - low) / 2;
        double guessed = prior.support().contains(stated(guess)) ? coordinate(guess) : centre;
        if (scale > 0 && scale < FIRM) {
            return new Range(centre, scale);
        }
        if (scale > 0 && scale < WIDEST) {
            return new Range((centre + guessed) / 2, Math.hypot(scale, (centre - guessed) / 2));
        }
        return new Range(Double.isFinite(guessed) ? guessed : 0, WIDEST);
    }
}
