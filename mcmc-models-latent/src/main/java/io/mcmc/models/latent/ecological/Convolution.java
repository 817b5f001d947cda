package io.mcmc.models.latent.ecological;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.simd.Elementary;
import java.util.Arrays;

/**
 * The exact likelihood: the chance that two binomial counts add up to the column's total. The terms, one for each count
 * y of the first row, are summed outwards from the largest until they no longer matter.
 */
final class Convolution implements TableLikelihood {
    private static final double NEGLIGIBLE = 1e-15;
    private static final int MOST_TABULATED = 1 << 20;

    /**
     * Over this variance of y, only every h-th term is summed, with h at most its sd over 1.4. As y is a sum of
     * independent Bernoulli variables, its characteristic function bounds the relative error by 2 exp(-2 π² 1.4²).
     */
    private static final double WIDE = 400;

    /** A larger difference of logits leaves all the mass at one end anyway. */
    private static final double LARGEST_LOG_ODDS = 200;

    private final Margins margins;
    private final double[] logFactorials;

    Convolution(Margins margins) {
        this.margins = margins;
        double largest = Arrays.stream(margins.rows())
                .flatMapToDouble(Arrays::stream)
                .max()
                .orElse(0);
        logFactorials = new double[1 + (int) Math.min(MOST_TABULATED, largest)];
        for (int n = 2; n < logFactorials.length; n++) {
            logFactorials[n] = n < 100 ? logFactorials[n - 1] + Elementary.log(n) : stirling(n);
        }
    }

    private static double stirling(double n) {
        return (n + 0.5) * Elementary.log(n) - n + StandardNormal.LOG_NORMALISER + (1 - 1 / (30 * n * n)) / (12 * n);
    }

    private double logFactorial(double n) {
        return n < logFactorials.length ? logFactorials[(int) n] : stirling(n);
    }

    /** Less the factorials of the row totals, which are constant. */
    private double logWays(double r0, double r1, double c0, double y) {
        return -logFactorial(y) - logFactorial(r0 - y) - logFactorial(c0 - y) - logFactorial(r1 - c0 + y);
    }

    @Override
    public double at(Logits logits, int table) {
        double r0 = margins.rows()[0][table];
        double r1 = margins.rows()[1][table];
        double c0 = margins.firstColumn()[table];
        if (r0 + r1 == 0) {
            return 0;
        }
        double logOdds = Math.max(
                -LARGEST_LOG_ODDS, Math.min(LARGEST_LOG_ODDS, logits.theta()[0][table] - logits.theta()[1][table]));
        double odds = Elementary.exp(logOdds);
        double y = Math.max(Math.max(0, c0 - r1), Math.min(Math.min(r0, c0), Math.rint(centre(r0, r1, c0, odds))));
        double variance = 1 / (1 / y + 1 / (r0 - y) + 1 / (c0 - y) + 1 / (r1 - c0 + y));
        double sum = variance > WIDE
                ? sparseSum(r0, r1, c0, y, logOdds, Math.floor(Math.sqrt(variance) / 1.4))
                : 1 + tail(r0 - y, c0 - y, y, r1 - c0 + y, odds) + tail(y, r1 - c0 + y, r0 - y, c0 - y, 1 / odds);
        return Elementary.log(sum)
                + logWays(r0, r1, c0, y)
                + logChance(logits, 0, table, y, r0)
                + logChance(logits, 1, table, c0 - y, r1);
    }

    /** The y at which the four cells have the given odds ratio. */
    private static double centre(double r0, double r1, double c0, double odds) {
        double linear = odds * (r0 + c0) + r1 - c0;
        double root = Math.sqrt(Math.max(0, linear * linear - 4 * (odds - 1) * odds * r0 * c0));
        return linear > 0 ? 2 * odds * r0 * c0 / (linear + root) : (linear - root) / (2 * (odds - 1));
    }

    /** The terms to one side, relative to that at the centre. With each, two cells shrink and two grow. */
    private static double tail(
            double shrinking, double alsoShrinking, double growing, double alsoGrowing, double odds) {
        double sum = 0;
        double term = 1;
        for (double step = 0; term > NEGLIGIBLE; step++) {
            term *= odds
                    * (shrinking - step)
                    * (alsoShrinking - step)
                    / ((growing + step + 1) * (alsoGrowing + step + 1));
            sum += term;
        }
        return sum;
    }

    /** Every cell holds over 20 sd, so the terms vanish long before a cell is empty. */
    private double sparseSum(double r0, double r1, double c0, double y, double logOdds, double stride) {
        double atCentre = logWays(r0, r1, c0, y);
        double sum = 1;
        for (int side = -1; side <= 1; side += 2) {
            double term = 1;
            for (double step = side * stride; term > NEGLIGIBLE; step += side * stride) {
                term = Elementary.exp(logWays(r0, r1, c0, y + step) - atCentre + step * logOdds);
                sum += term;
            }
        }
        return stride * sum;
    }

    /** The log of p^successes q^failures, through the larger of p and q, which cannot underflow. */
    private static double logChance(Logits logits, int row, int table, double successes, double trials) {
        double logit = logits.theta()[row][table];
        return logit < 0
                ? trials * Elementary.log(logits.q()[row][table]) + successes * logit
                : trials * Elementary.log(logits.p()[row][table]) - (trials - successes) * logit;
    }
}
