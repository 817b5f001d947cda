package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Density;
import io.mcmc.api.Gradient;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Mode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Finds working data that standardise the effects well, much as iteratively reweighted least squares would. With the
 * effects at their centres, the density of the other parameters is their Laplace marginal. Its mode gives new working
 * data, until those settle.
 */
final class Approximation {
    private static final int MOST_ROUNDS = 8;

    private Approximation() {}

    static JointPosterior of(Conditional data, Workers workers) {
        Grouped model = data.rows().model();
        Leading leading = Leading.of(model);
        Ellipse shape = Ellipse.unit(new double[leading.places().length]);
        Working working = data.roughly();
        List<Working> byTerm = Collections.nCopies(model.terms().size(), working);
        for (int round = 1; ; round++) {
            Standardised groups = new Standardised(data, CrossProducts.of(data.rows(), byTerm));
            Coordinates posterior = model.pooled().posterior(groups, model.spreads() + model.effects());
            Marginal marginal = new Marginal(posterior, leading);
            Optional<Mode> mode = Mode.near(marginal, shape.centre(), workers);
            double[] moved =
                    shape.standardise(mode.map(Mode::ellipse).orElse(shape).centre());
            shape = mode.map(Mode::ellipse).orElse(shape);
            if (round == MOST_ROUNDS || (round > 2 && Matrices.norm(moved) < 0.2)) {
                boolean single = mode.isPresent()
                        && ((SingleMode) posterior).hasSingleMode()
                        && isAlone(marginal, mode.get(), model, model.firstSpread(), workers);
                return new JointPosterior(posterior, groups, leading, shape, single);
            }
            double[] values = new double[posterior.dimension()];
            posterior.toParameters(marginal.whole(shape.centre()), values);
            double[] unknowns = groups.toValues(values);
            byTerm = byTerm(data.rows(), data.around(unknowns, values), unknowns, values);
        }
    }

    /**
     * Whether climbs from far smaller and far larger sds come back to the mode, or to nothing that matters. A second mode
     * is one in which a term explains much more, or much less.
     */
    static boolean isAlone(Density density, Mode mode, Grouped model, int firstSpread, Workers workers) {
        boolean[] strayed = new boolean[2 * model.terms().size()];
        workers.forEach(strayed.length, trial -> {
            Term term = model.terms().get(trial / 2);
            double[] start = mode.ellipse().centre();
            for (int j = firstSpread + term.firstSpread; j < firstSpread + term.firstSpread + term.width; j++) {
                start[j] = trial % 2 == 0 ? Math.min(start[j], 0) - 4 : Math.max(start[j], 0) + 2;
            }
            strayed[trial] = Mode.near(density, start, Workers.SERIAL)
                    .filter(other -> other.logMass() > mode.logMass() - 10
                            && mode.approximate(other.ellipse().centre()) < mode.logDensity() - 2)
                    .isPresent();
        });
        return Arrays.equals(strayed, new boolean[strayed.length]);
    }

    /**
     * A term is standardised before those with more levels. Their effects count as noise if they are nested in it, and
     * are otherwise taken as known.
     */
    private static List<Working> byTerm(Rows rows, Working working, double[] unknowns, double[] values) {
        Grouped model = rows.model();
        List<Working> byTerm = new ArrayList<>();
        for (int t = 0; t < model.terms().size(); t++) {
            double[] weights = working.weights().clone();
            double[] known = new double[rows.count()];
            for (int s = 0; s < t; s++) {
                if (rows.isNested(s, t)) {
                    discount(rows, s, values, weights);
                } else {
                    rows.gather(s, unknowns, 0, known.length, known);
                }
            }
            byTerm.add(new Working(Matrices.plus(working.response(), -1, known), weights));
        }
        return byTerm;
    }

    private static void discount(Rows rows, int t, double[] values, double[] weights) {
        Term term = rows.model().terms().get(t);
        double[] variances = new double[rows.count()];
        for (int j = 0; j < term.width; j++) {
            double[] spread = Matrices.scaled(
                    values[rows.model().firstSpread() + term.firstSpread + j], rows.groupColumns()[t][j]);
            Kernels.multiply(spread, spread, spread, spread.length);
            Kernels.axpy(1, spread, variances, 0, variances.length);
        }
        double[] excess = CrossProducts.sumByLevel(rows.levels()[t], term.levels, weights, variances);
        Arrays.setAll(weights, i -> weights[i] / (1 + excess[rows.levels()[t][i]]));
    }

    /** The posterior's leading coordinates, with the others at 0. */
    private record Marginal(Coordinates posterior, Leading leading) implements Gradient {
        double[] whole(double[] point) {
            return leading.reflect(leading.write(point, new double[posterior.dimension()]));
        }

        @Override
        public double logDensity(double[] point) {
            return posterior.logDensity(whole(point));
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            double[] slopes = new double[posterior.dimension()];
            double value = ((Gradient) posterior).logDensity(whole(point), slopes);
            System.arraycopy(leading.read(leading.reflect(slopes)), 0, gradient, 0, gradient.length);
            return value;
        }
    }
}
