package example.siteerror;

import io.mcmc.api.Gradient;
import io.mcmc.api.Quantity;
import io.mcmc.api.Target;
import io.mcmc.api.Workers;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import java.util.List;

/**
 * The hyperparameters' posterior when every site is carried along with them, keeping its standard score in its sketched
 * posterior. A well-measured site then stays put and a poorly measured one follows the population, so this is close to
 * the marginal posterior however much the sites say (Papaspiliopoulos, Roberts and Sköld 2007). For one thread at a time.
 */
final class Carried implements Target, Gradient {
    private final Panel panel;
    private final Hyperpriors priors;
    private final Sketch sketch;
    private final Workers workers;
    private double[] anchor = {};
    private SiteValues current;
    private SiteValues moved;

    Carried(Panel panel, Hyperpriors priors, Sketch sketch, Workers workers) {
        this.panel = panel;
        this.priors = priors;
        this.sketch = sketch;
        this.workers = workers;
        current = new SiteValues(panel);
        moved = new SiteValues(panel);
    }

    SiteValues values() {
        return current;
    }

    /** States the hyperparameters to which the present values belong. */
    void anchorAt(double[] hyperparameters) {
        anchor = hyperparameters.clone();
    }

    /** Keeps the values of the last evaluation, which must have been away from the anchor. */
    void accept() {
        SiteValues old = current;
        current = moved;
        moved = old;
    }

    @Override
    public List<Quantity> parameters() {
        return priors.quantities();
    }

    @Override
    public double logDensity(double[] hyperparameters) {
        return logDensity(hyperparameters, new double[Hyperpriors.COUNT]);
    }

    @Override
    public double logDensity(double[] hyperparameters, double[] gradient) {
        boolean moves = !Arrays.equals(hyperparameters, anchor);
        Population[] populations = Population.both(hyperparameters);
        double[] values = new double[panel.blocks()];
        double[][] gradients = new double[panel.blocks()][Hyperpriors.COUNT];
        panel.inBlocks(workers, (block, from, to) -> {
            if (moves) {
                carry(populations, from, to);
            }
            values[block] = terms(moves ? moved : current, populations, from, to, gradients[block]);
        });
        for (int i = 0; i < Hyperpriors.COUNT; i++) {
            gradient[i] = priors.priors().get(i).slope(hyperparameters[i]);
            for (double[] part : gradients) {
                gradient[i] += part[i];
            }
        }
        double sum = priors.logDensity(hyperparameters) + Kernels.scalar().sum(values, values.length);
        return Double.isNaN(sum) ? Double.NEGATIVE_INFINITY : sum;
    }

    private void carry(Population[] populations, int from, int to) {
        Population[] before = Population.both(anchor);
        for (int part = 0; part < 2; part++) {
            double oldPrecision = before[part].precision();
            double newPrecision = populations[part].precision();
            for (int site = from; site < to; site++) {
                double oldVariance = sketch.variance(part, site, oldPrecision);
                double variance = sketch.variance(part, site, newPrecision);
                double offset = current.value[part][site] - sketch.mean(part, site, before[part], oldVariance);
                moved.value[part][site] = sketch.mean(part, site, populations[part], variance)
                        + offset * Math.sqrt(variance / oldVariance);
            }
        }
        double[] scratch = new double[2];
        for (int site = from; site < to; site++) {
            moved.evaluate(site, scratch);
        }
    }

    /** Some sites' likelihoods, population densities and Jacobians; it writes their gradient too. */
    private double terms(SiteValues sites, Population[] populations, int from, int to, double[] gradient) {
        double sum = Arrays.stream(sites.logLikelihood, from, to).sum();
        double[] shares = new double[to - from];
        for (int part = 0; part < 2; part++) {
            Population population = populations[part];
            double precision = population.precision();
            double byMean = 0;
            double byLogSd = 0;
            for (int site = from; site < to; site++) {
                double variance = sketch.variance(part, site, precision);
                double share = Math.min(1, precision * variance);
                double centre = sketch.mean(part, site, population, variance) - population.mean();
                double offset = sites.value[part][site] - population.mean();
                double force = sites.slope[part][site] - precision * offset;
                shares[site - from] = share;
                sum -= precision * offset * offset / 2;
                byMean += force * share + precision * offset;
                byLogSd += force * share * (centre + offset) + precision * offset * offset - 1 + share;
            }
            sum += Kernels.scalar().sumLog(shares, shares.length) / 2;
            gradient[2 * part] = byMean;
            gradient[2 * part + 1] = byLogSd / population.sd();
        }
        return sum;
    }
}
