package io.mcmc.models.latent.ecological;

import io.mcmc.math.sample.Moments;
import io.mcmc.sampling.independence.Mixture;
import java.util.Arrays;
import java.util.Optional;
import java.util.random.RandomGenerator;

/**
 * A Metropolis-Hastings move between modes, such as those in which one row or the other explains a change in the
 * tables. It proposes new hyperparameters, and judges them with every table's place along its ridge summed out over a
 * {@link Lattice}. It serves exchangeable tables and those in a series. Immutable.
 *
 * @param proposal of the two log variances, followed by the levels if the tables are exchangeable
 * @param period how many draws a chain makes between jumps
 */
record ModeJump(Ecology model, Mixture proposal, Lattice.Grid grid, int period) {
    /** Tries that share the lattices and the current sum. */
    private static final int TRIES = 3;

    static boolean serves(Ecology model) {
        return model.neighbours().map(Neighbours::isSeries).orElse(true);
    }

    /** The two log variances and the two levels. */
    static double[] hyperparameters(Population[] rows) {
        return new double[] {Math.log(rows[0].variance), Math.log(rows[1].variance), rows[0].level, rows[1].level};
    }

    /** How many of the hyperparameters are proposed. In a series the levels follow from the logits. */
    static int dimension(Ecology model) {
        return model.neighbours().isPresent() ? 2 : 4;
    }

    /** Returns the share of the tries that were accepted. */
    double apply(Ridge ridge, Population[] rows, RandomGenerator random) {
        Lattice[] lattices = new Lattice[model.margins().size()];
        for (int t = 0; t < lattices.length; t++) {
            Optional<Lattice> lattice = Lattice.through(ridge.current, t, model, grid, ridge.trial);
            if (lattice.isEmpty()) {
                return 0;
            }
            lattices[t] = lattice.get();
        }
        int[] points = Arrays.stream(lattices).mapToInt(Lattice::own).toArray();
        double[] hyper = Arrays.copyOf(hyperparameters(rows), dimension(model));
        LatticeSum sum = sum(lattices, hyper);
        if (!sum.includes(points)) {
            return 0;
        }
        double logWeight = logWeight(sum, hyper) + logCorrection(ridge.current, lattices, points);
        double accepted = 0;
        for (int i = 0; i < TRIES; i++) {
            hyper = proposal.draw(random);
            sum = sum(lattices, hyper);
            double proposed = logWeight(sum, hyper);
            if (!Double.isFinite(proposed)) {
                continue;
            }
            points = sum.draw(random);
            for (int t = 0; t < lattices.length; t++) {
                ridge.propose(t, lattices[t].theta()[0][points[t]], lattices[t].theta()[1][points[t]]);
            }
            proposed += logCorrection(ridge.trial, lattices, points);
            if (proposed - logWeight > -random.nextExponential()) {
                logWeight = proposed;
                accept(ridge, rows, hyper);
                accepted++;
            }
        }
        return accepted / TRIES;
    }

    private void accept(Ridge ridge, Population[] rows, double[] hyper) {
        for (int t = 0; t < model.margins().size(); t++) {
            ridge.accept(t);
        }
        for (int g = 0; g < 2; g++) {
            rows[g].variance = Math.exp(hyper[g]);
            rows[g].level =
                    hyper.length > 2 ? hyper[2 + g] : Moments.mean(ridge.current.theta()[g]);
        }
    }

    private LatticeSum sum(Lattice[] lattices, double[] hyper) {
        double[] variances = {Math.exp(hyper[0]), Math.exp(hyper[1])};
        return model.neighbours().isPresent()
                ? new LatticeSum.Forward(lattices, model.neighbours().get(), variances)
                : new LatticeSum.Product(lattices, Arrays.copyOfRange(hyper, 2, 4), variances);
    }

    private double logWeight(LatticeSum sum, double[] hyper) {
        double log = sum.logTotal() - proposal.logDensity(hyper);
        for (int g = 0; g < 2; g++) {
            RowPrior prior = model.priors().get(g);
            log -= (prior.shape() + model.margins().size() / 2.0) * hyper[g] + prior.scale() * Math.exp(-hyper[g]);
            log += hyper.length > 2 ? prior.logDensityOfLevel(hyper[2 + g]) : 0;
        }
        return log;
    }

    /** The true likelihood, and in a series the prior of the levels, over the lattices' stand-ins for them. */
    private double logCorrection(Logits logits, Lattice[] lattices, int[] points) {
        double log = 0;
        for (int t = 0; t < lattices.length; t++) {
            log += logits.logLikelihood()[t] - lattices[t].logFactor()[points[t]];
        }
        for (int g = 0; g < 2 && model.neighbours().isPresent(); g++) {
            log += model.priors().get(g).logDensityOfLevel(Moments.mean(logits.theta()[g]));
        }
        return log;
    }
}
