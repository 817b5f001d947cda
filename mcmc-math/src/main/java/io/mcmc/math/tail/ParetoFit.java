package io.mcmc.math.tail;

/**
 * A generalised Pareto distribution fitted to a sample's upper tail (Zhang and Stephens 2009), with the weak prior on
 * the shape that Pareto-smoothed importance sampling uses. Moments of order 1/k and above do not exist.
 *
 * @param k the shape; NaN if the tail has fewer than five values, is mostly ties, or gives no finite fit
 */
public record ParetoFit(double k, double scale) {
    /** Importance weights with a larger shape cannot be trusted. */
    public static final double RELIABLE_K = 0.7;

    private static final ParetoFit UNDEFINED = new ParetoFit(Double.NaN, Double.NaN);
    private static final int SHORTEST_TAIL = 5;
    private static final double PRIOR_SHAPE = 0.5;
    private static final double PRIOR_WEIGHT = 10;
    private static final double SAFE_PRODUCT = 1e30;

    /** How many of the largest draws make the tail, given their effective sample size per draw. */
    public static int tailLength(int draws, double efficiency) {
        return (int) Math.ceil(Math.min(0.2 * draws, 3 * Math.sqrt(draws / efficiency)));
    }

    /** Fits the amounts by which a tail exceeds its threshold, in ascending order. */
    public static ParetoFit ofExcesses(double[] excesses) {
        int length = excesses.length;
        if (length < SHORTEST_TAIL || excesses[0] == excesses[length - 1]) {
            return UNDEFINED;
        }
        double theta = posteriorMeanOfTheta(excesses);
        double shape = shapeAt(theta, excesses);
        double k = (length * shape + PRIOR_WEIGHT * PRIOR_SHAPE) / (length + PRIOR_WEIGHT);
        double scale = -shape / theta;
        return Double.isFinite(k) && Double.isFinite(scale) ? new ParetoFit(k, scale) : UNDEFINED;
    }

    public boolean isDefined() {
        return !Double.isNaN(k);
    }

    /** The excess below which the given share of the tail lies. */
    public double quantile(double probability) {
        double logSurvival = Math.log(1 - probability);
        return k == 0 ? -scale * logSurvival : scale * Math.expm1(-k * logSurvival) / k;
    }

    /** Averages theta = -shape / scale over a grid, weighted by the profile likelihood. */
    private static double posteriorMeanOfTheta(double[] excesses) {
        int length = excesses.length;
        int points = 30 + (int) Math.sqrt(length);
        double quartile = excesses[(int) (length / 4.0 + 0.5) - 1];
        double[] thetas = new double[points];
        double[] logLikelihoods = new double[points];
        double highest = Double.NEGATIVE_INFINITY;
        for (int j = 0; j < points; j++) {
            thetas[j] = 1 / excesses[length - 1] + (1 - Math.sqrt(points / (j + 0.5))) / (3 * quartile);
            double shape = shapeAt(thetas[j], excesses);
            logLikelihoods[j] = length * (Math.log(-thetas[j] / shape) - shape - 1);
            highest = Math.max(highest, logLikelihoods[j]);
        }
        double total = 0;
        double weighted = 0;
        for (int j = 0; j < points; j++) {
            double weight = Math.exp(logLikelihoods[j] - highest);
            total += weight;
            weighted += weight * thetas[j];
        }
        return weighted / total;
    }

    /** The mean of log(1 - theta x). Factors are multiplied while that is safe, which saves nearly every logarithm. */
    private static double shapeAt(double theta, double[] excesses) {
        double sum = 0;
        double product = 1;
        for (double excess : excesses) {
            product *= 1 - theta * excess;
            if (product > SAFE_PRODUCT || product < 1 / SAFE_PRODUCT) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return (sum + Math.log(product)) / excesses.length;
    }
}
