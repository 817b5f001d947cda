package io.mcmc.models.latent.trait;

import io.mcmc.sampling.move.Hmc;
import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The exact log density of some {@link Traits}, and a rough gradient, for one chain. */
public final class Evaluator implements Hmc.Posterior {
    private final Traits traits;
    private final Layout layout;
    private final Cells cells;
    private final @Nullable MatrixForce matrix;
    private final double[] eta = new double[Block.MOST];
    private final double[] natural;
    private final double[] naturalSlopes;

    /** Takes all the cells, and the same as a matrix where there is one. */
    public Evaluator(Traits traits, Cells cells, Optional<SignMatrix> signs) {
        this.traits = traits;
        this.cells = cells;
        layout = traits.layout();
        matrix = signs.isPresent() ? new MatrixForce(signs.get(), layout) : null;
        natural = new double[traits.links().size()];
        naturalSlopes = new double[natural.length];
    }

    /** The log prior, leaving the sign constraints aside. */
    @Override
    public double logPrior(double[] state) {
        traits.links().decode(state, natural);
        return traits.prior().logDensity(state) + traits.links().logDensity(state, natural);
    }

    @Override
    public double logLikelihood(double[] state) {
        return logLikelihood(cells, state);
    }

    /** The log likelihood of some of the cells. */
    public double logLikelihood(Cells some, double[] state) {
        traits.links().decode(state, natural);
        double sum = 0;
        for (Block block : some.blocks()) {
            block.predict(layout, state, eta);
            sum += block.link().logLikelihood(block, eta, natural);
        }
        return sum;
    }

    /** Writes nearly the gradient of the log density. It depends on the state alone, which keeps leapfrog reversible. */
    @Override
    public void force(double[] state, double[] force) {
        writePriorForce(state, force);
        if (matrix != null) {
            matrix.add(state, force);
            return;
        }
        traits.links().decode(state, natural);
        Arrays.fill(naturalSlopes, 0);
        for (Block block : cells.blocks()) {
            block.predict(layout, state, eta);
            block.link().slopes(block, eta, natural, naturalSlopes);
            block.addForce(layout, state, eta, force);
        }
        traits.links().writeForce(natural, naturalSlopes, force);
    }

    private void writePriorForce(double[] state, double[] force) {
        double[] mean = traits.prior().mean();
        double[] precision = traits.prior().precision();
        for (int place = 0; place < mean.length; place++) {
            force[place] = precision[place] * (mean[place] - state[place]);
        }
    }
}
