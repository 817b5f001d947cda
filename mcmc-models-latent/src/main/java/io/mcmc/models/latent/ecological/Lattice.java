package io.mcmc.models.latent.ecological;

import io.mcmc.math.simd.Elementary;
import java.util.Optional;

/**
 * Points along one table's ridge that share its expected count, one of them the chain's own. They are evenly spaced in a
 * function of the log odds ratio, so every one of them gives the same lattice, and a choice among them is an exact
 * move however coarse the spacing.
 *
 * @param theta each row's logit at each point
 * @param logFactor at each point, a stand-in for the likelihood and for the table's part in a series' prior on its levels
 * @param logMass that with the log volume of logits that the point stands for
 * @param own the chain's point
 */
record Lattice(double[][] theta, double[] logFactor, double[] logMass, int own) {
    /** Beyond this log odds ratio one chance is 0 or 1 to within rounding, and its logit takes all the rest. */
    private static final double SATURATED = 100;

    /** With fewer than this in a column, the exact likelihood is cheap and the normal one is poor. */
    private static final double SMALL_COLUMN = 50;

    /**
     * The prior of a series' mean logit is stood for by this much of the mean of that prior over the logits. All of it
     * would be right for equal logits, and twice too much for a step half way.
     */
    private static final double LEVEL_SHARE = 0.75;

    /** The step and the last value, either way, of the coordinate u of a log odds ratio 2 sinh(u / 2). */
    record Grid(double spacing, double end) {
        /** For logits with sds in this range. A sum is close to its integral up to steps of about twice the least. */
        static Grid of(double leastSd, double largestSd) {
            return new Grid(
                    Math.max(0.03, Math.min(0.25, 1.5 * leastSd)),
                    2 * Math.log(Math.max(30, Math.min(1e6, 6 * largestSd))));
        }

        Grid covering(Grid other) {
            return new Grid(Math.min(spacing, other.spacing), Math.max(end, other.end));
        }
    }

    /** Empty if the chain is beyond the lattice's ends. The table's entry in {@code point} serves as scratch. */
    static Optional<Lattice> through(Logits chain, int table, Ecology model, Grid grid, Logits point) {
        double spacing = grid.spacing;
        Margins margins = model.margins();
        boolean seen = margins.total(table) > 0;
        double r0 = seen ? margins.rows()[0][table] : 1;
        double r1 = seen ? margins.rows()[1][table] : 1;
        double count = r0 * chain.p()[0][table] + r1 * chain.p()[1][table];
        double rest = r0 * chain.q()[0][table] + r1 * chain.q()[1][table];
        double half = (chain.theta()[0][table] - chain.theta()[1][table]) / 2;
        double u = Math.copySign(2 * Math.log(Math.abs(half) + Math.sqrt(1 + half * half)), half);
        if (!(Math.abs(u) < grid.end && count > 0 && rest > 0)) {
            return Optional.empty();
        }
        int own = (int) ((u + grid.end) / spacing);
        int size = own + 1 + (int) ((grid.end - u) / spacing);
        Lattice lattice = new Lattice(new double[2][size], new double[size], new double[size], own);
        double column = margins.firstColumn()[table];
        TableLikelihood likelihood = Math.min(column, margins.total(table) - column) < SMALL_COLUMN
                ? model.likelihood()
                : new TableLikelihood.Normal(margins);
        double levelShare = model.neighbours().isPresent() ? LEVEL_SHARE / margins.size() : 0;
        for (int i = 0; i < size; i++) {
            double root = Elementary.exp((u + (i - own) * spacing) / 2);
            double logRatio = root - 1 / root;
            double bounded = Math.max(-SATURATED, Math.min(SATURATED, logRatio));
            double second = secondLogit(r0, r1, count, rest, Elementary.exp(bounded));
            if (Math.abs(second) > SATURATED / 2) {
                second -= logRatio - bounded;
            }
            lattice.theta[0][i] = second + logRatio;
            lattice.theta[1][i] = second;
            point.set(0, table, second + logRatio);
            point.set(1, table, second);
            double variance =
                    r0 * point.p()[0][table] * point.q()[0][table] + r1 * point.p()[1][table] * point.q()[1][table];
            lattice.logFactor[i] = likelihood.at(point, table);
            for (int g = 0; g < 2; g++) {
                lattice.logFactor[i] += levelShare * model.priors().get(g).logDensityOfLevel(lattice.theta[g][i]);
            }
            lattice.logMass[i] = lattice.logFactor[i] + Elementary.log((root + 1 / root) / variance);
        }
        return Optional.of(lattice);
    }

    /** Row 1's logit at an odds ratio. Its odds solve a quadratic. */
    private static double secondLogit(double r0, double r1, double count, double rest, double ratio) {
        double linear = count < rest ? ratio * (r0 - count) + (r1 - count) : ratio * (rest - r1) + (rest - r0);
        double root = Math.sqrt(linear * linear + 4 * ratio * rest * count);
        return Elementary.log(linear > 0 ? 2 * count / (linear + root) : (root - linear) / (2 * ratio * rest));
    }

    int size() {
        return logMass.length;
    }
}
