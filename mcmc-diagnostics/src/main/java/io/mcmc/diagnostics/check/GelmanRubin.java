package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.linalg.Svd;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.statistics.distribution.ChiSquaredDistribution;
import org.apache.commons.statistics.distribution.FDistribution;

/** The potential scale reduction of Gelman and Rubin (1992), and its multivariate form (Brooks and Gelman 1998). */
public final class GelmanRubin implements Diagnostic {
    private static final double UPPER_PROBABILITY = 0.975;
    private static final double AS_GOOD_AS_INFINITE = 1e8;

    /** A quantity with a smaller share of its variance unexplained by earlier ones is a combination of them. */
    private static final double COLLINEAR = 1e-10;

    @Override
    public String name() {
        return "gelman-rubin";
    }

    @Override
    public String description() {
        return "Gelman-Rubin scale reduction, also multivariate";
    }

    @Override
    public Result examine(Input input) {
        QuantityRows rows = QuantityRows.even(
                input,
                List.of("psrf", "psrf_upper"),
                chains -> QuantityRows.atUnitScale(chains, GelmanRubin::univariate));
        Covariances covariances = Covariances.of(input);
        List<Integer> kept = new ArrayList<>();
        double[][] whitened = whiten(covariances, kept);
        double chains = whitened.length;
        double eigenvalue = chains < 2 || kept.size() < 2
                ? Double.NaN
                : Math.pow(Svd.ofColumns(whitened).values()[0], 2) / (chains - 1);
        double base = (covariances.length() - 1.0) / covariances.length();
        List<Object> multivariate = List.of(
                Math.sqrt(base + (1 + 1 / chains) * eigenvalue),
                Math.sqrt(base + (1 + 1.0 / kept.size()) * eigenvalue));
        List<List<Object>> used = kept.stream()
                .map(q -> List.<Object>of(covariances.names().get(q)))
                .toList();
        return new Result(
                List.of(
                        rows.table("gelman_rubin", "Gelman-Rubin scale reduction, with its 97.5% bound"),
                        new ResultTable(
                                "mpsrf",
                                "Multivariate scale reduction",
                                List.of("mpsrf", "mpsrf_coda"),
                                List.of(multivariate)),
                        new ResultTable(
                                "mpsrf_columns",
                                "Quantities in the multivariate figure",
                                List.of("mpsrf_columns"),
                                used)),
                covariances.limitNote("The multivariate scale reduction covers"));
    }

    private static double[] univariate(double[][] chains) {
        double m = chains.length;
        double n = chains[0].length;
        double[] means = Arrays.stream(chains).mapToDouble(Moments::mean).toArray();
        double[] variances =
                Arrays.stream(chains).mapToDouble(Moments::variance).toArray();
        double within = Moments.mean(variances);
        if (m < 2 || !(within > 0) || Double.isInfinite(within)) {
            return QuantityRows.undefined(2);
        }
        // Everything is in units of the within-chain variance, so that no scale can underflow its square.
        double between = n * Moments.variance(means) / within;
        double overall = Moments.mean(means);
        double covariance = 0;
        for (int j = 0; j < chains.length; j++) {
            variances[j] /= within;
            covariance += (variances[j] - 1) * Math.pow(means[j] - overall, 2) / within / (m - 1);
        }
        double inflation = 1 + 1 / m;
        double pooled = (n - 1) / n + inflation * between / n;
        double withinError = Moments.variance(variances) / m;
        double pooledError = ((n - 1) * (n - 1) * withinError
                        + inflation * inflation * 2 * between * between / (m - 1)
                        + 2 * (n - 1) * inflation * n / m * covariance)
                / (n * n);
        double correction = 1 + 2 / (2 * pooled * pooled / pooledError + 1);
        double upper = (n - 1) / n + upperQuantileOfF(m - 1, 2 / withinError) * inflation * between / n;
        return new double[] {Math.sqrt(correction * pooled), Math.sqrt(correction * upper)};
    }

    private static double upperQuantileOfF(double numerator, double denominator) {
        return denominator < AS_GOOD_AS_INFINITE
                ? FDistribution.of(numerator, denominator).inverseCumulativeProbability(UPPER_PROBABILITY)
                : ChiSquaredDistribution.of(numerator).inverseCumulativeProbability(UPPER_PROBABILITY) / numerator;
    }

    /**
     * The chains' shifts in coordinates where the within-chain covariance is the identity. The Cholesky factor grows by
     * one quantity at a time, passing over those that would make it singular; the others are added to {@code kept}.
     */
    private static double[][] whiten(Covariances covariances, List<Integer> kept) {
        double[][] within = covariances.within();
        double[][] whitened = new double[covariances.shifts().length][within.length];
        List<double[]> factor = new ArrayList<>();
        for (int q = 0; q < within.length; q++) {
            int size = kept.size();
            double[] row = new double[within.length];
            for (int j = 0; j < size; j++) {
                row[j] = (within[q][kept.get(j)] - Matrices.dot(row, factor.get(j))) / factor.get(j)[j];
            }
            double unexplained = within[q][q] - Matrices.dot(row, row);
            if (unexplained > COLLINEAR * within[q][q]) {
                row[size] = Math.sqrt(unexplained);
                for (int chain = 0; chain < whitened.length; chain++) {
                    whitened[chain][size] =
                            (covariances.shifts()[chain][q] - Matrices.dot(row, whitened[chain])) / row[size];
                }
                factor.add(row);
                kept.add(q);
            }
        }
        return whitened;
    }
}
