package example.siteerror;

import static example.siteerror.Population.RATE;
import static example.siteerror.Population.SHAPE;

import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** One chain's log rate and log shape of every site, with the likelihood and its slopes there. */
final class SiteValues {
    /** The degrees of freedom of the bivariate t proposal, halved. */
    private static final int HALF_DF = 3;

    /** Shrinks the t so that its bulk, and not its scale, matches the sketch. */
    private static final double SHRINK = 0.93;

    final double[][] value;
    final double[][] slope;
    final double[] logLikelihood;
    private final Panel panel;

    SiteValues(Panel panel) {
        this.panel = panel;
        value = new double[2][panel.sites()];
        slope = new double[2][panel.sites()];
        logLikelihood = new double[panel.sites()];
    }

    /** Brings a site's likelihood up to date with its values. */
    void evaluate(int site, double[] scratch) {
        keep(site, panel.logLikelihood(site, value[RATE][site], value[SHAPE][site], scratch), scratch);
    }

    void evaluateAll() {
        double[] scratch = new double[2];
        for (int site = 0; site < panel.sites(); site++) {
            evaluate(site, scratch);
        }
    }

    private void keep(int site, double newLogLikelihood, double[] slopes) {
        logLikelihood[site] = newLogLikelihood;
        slope[RATE][site] = slopes[RATE];
        slope[SHAPE][site] = slopes[SHAPE];
    }

    /** Makes the next {@link #update} take every site's proposal. */
    void forget() {
        Arrays.fill(logLikelihood, Double.NEGATIVE_INFINITY);
    }

    /** One independence Metropolis step for each site, given the hyperparameters. */
    void update(Population[] populations, Sketch sketch, RandomGenerator random, Workers workers) {
        long[] seeds = random.longs(panel.blocks()).toArray();
        panel.inBlocks(workers, (block, from, to) -> {
            RandomGenerator own = RandomStream.of(seeds[block], 0);
            double[] candidate = new double[2];
            double[] slopes = new double[2];
            for (int site = from; site < to; site++) {
                double logRatio = propose(site, populations, sketch, own, candidate);
                double proposed = panel.logLikelihood(site, candidate[RATE], candidate[SHAPE], slopes);
                if (logRatio + proposed - logLikelihood[site] > -own.nextExponential()) {
                    value[RATE][site] = candidate[RATE];
                    value[SHAPE][site] = candidate[SHAPE];
                    keep(site, proposed, slopes);
                }
            }
        });
    }

    /** Writes a candidate, and returns the log of its Metropolis-Hastings ratio but for the likelihoods. */
    private double propose(
            int site, Population[] populations, Sketch sketch, RandomGenerator random, double[] candidate) {
        double gamma = 0;
        for (int i = 0; i < HALF_DF; i++) {
            gamma += random.nextExponential();
        }
        double stretch = Math.sqrt(HALF_DF / gamma);
        double logPriorRatio = 0;
        double oldDistance = 2 * HALF_DF;
        double newDistance = 2 * HALF_DF;
        for (int part = 0; part < 2; part++) {
            Population population = populations[part];
            double variance = sketch.variance(part, site, population.precision());
            double centre = sketch.mean(part, site, population, variance);
            double scale = SHRINK * Math.sqrt(variance);
            double from = (value[part][site] - centre) / scale;
            double to = stretch * random.nextGaussian();
            candidate[part] = centre + scale * to;
            oldDistance += from * from;
            newDistance += to * to;
            logPriorRatio += population.kernel(candidate[part]) - population.kernel(value[part][site]);
        }
        return logPriorRatio + (HALF_DF + 1) * Math.log(newDistance / oldDistance);
    }
}
