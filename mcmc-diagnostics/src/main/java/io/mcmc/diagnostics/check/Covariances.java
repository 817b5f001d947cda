package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.diagnostics.series.RealSeries;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.List;

/**
 * The covariances between the leading quantities that vary and are finite. Each is in units of its own. Their cost grows with the square of the
 * count, so that is limited.
 *
 * @param within the mean over chains of the covariance matrix
 * @param shifts by chain and then quantity, the chain's mean less the mean of all chains
 * @param complete whether the limit left no quantity out
 */
record Covariances(List<String> names, double[][] within, double[][] shifts, int length, boolean complete) {
    private static final int MOST_QUANTITIES = 200;
    private static final int MOST_VALUES = 20_000_000;

    static Covariances of(Diagnostic.Input input) {
        Draws draws = input.draws();
        int length = Chains.shortest(draws);
        int chains = draws.chains();
        int limit = Math.max(2, Math.min(MOST_QUANTITIES, MOST_VALUES / Math.max(1, chains * length)));
        List<String> names = new ArrayList<>();
        List<double[]> centred = new ArrayList<>();
        double[][] shifts = new double[chains][limit];
        int next = length < 2 ? draws.quantities().size() : 0;
        for (; next < draws.quantities().size() && names.size() < limit; next++) {
            double[][] values = draws.values(next);
            double[] pooled = Chains.pooled(Chains.last(values, length));
            if (Chains.countNonFinite(values) == 0 && !Moments.isConstant(pooled)) {
                Moments.scaleToOne(pooled);
                double[] means = new RealSeries(pooled, chains, length).means();
                double overall = Moments.mean(means);
                for (int chain = 0; chain < chains; chain++) {
                    shifts[chain][names.size()] = means[chain] - overall;
                }
                names.add(draws.quantities().get(next).name());
                centred.add(pooled);
            }
        }
        double[][] within = new double[names.size()][names.size()];
        input.workers().forEach(within.length, i -> {
            for (int j = 0; j <= i; j++) {
                within[i][j] = Matrices.dot(centred.get(i), centred.get(j)) / chains / (length - 1);
                within[j][i] = within[i][j];
            }
        });
        return new Covariances(
                names, within, shifts, length, next == draws.quantities().size());
    }

    /** The correlation of two quantities over the pooled chains. */
    double correlation(int i, int j) {
        return scatter(i, j) / Math.sqrt(scatter(i, i)) / Math.sqrt(scatter(j, j));
    }

    private double scatter(int i, int j) {
        double scatter = within[i][j] * shifts.length * (length - 1);
        for (double[] shift : shifts) {
            scatter += length * shift[i] * shift[j];
        }
        return scatter;
    }

    List<Finding> limitNote(String figures) {
        String message =
                figures + " only the first " + names.size() + " quantities that vary. Choose others with --select.";
        return complete ? List.of() : List.of(new Finding(Finding.Severity.NOTE, message));
    }
}
