package example.siteerror;

import io.mcmc.api.Workers;
import java.util.Arrays;
import java.util.List;

/**
 * A normal factor in place of each site's likelihood, for its log rate and for its log shape. Times a population it
 * approximates the site's posterior under any hyperparameters. It only shapes proposals.
 */
final class Sketch {
    private static final SiteGrid.Fineness ROUGH = new SiteGrid.Fineness(2, 6, 0);

    /** Under a narrower population a likelihood's curvature would be lost in rounding of the grid. */
    private static final double LEAST_SD = 0.25;

    private final double[][] precision;
    private final double[][] pull;

    /** Matches each site's posterior mean and variance under the given hyperparameters. */
    Sketch(Panel panel, double[] hyperparameters, Workers workers) {
        precision = new double[2][panel.sites()];
        pull = new double[2][panel.sites()];
        Population[] reference = Arrays.stream(Population.both(hyperparameters))
                .map(each -> new Population(each.mean(), Math.max(LEAST_SD, each.sd())))
                .toArray(Population[]::new);
        Populations populations = Populations.of(List.<Population[]>of(reference));
        panel.inBlocks(workers, (block, from, to) -> {
            for (int site = from; site < to; site++) {
                SiteGrid grid = new SiteGrid(panel, site, List.of(), populations, ROUGH);
                match(Population.RATE, site, reference, grid.moments((logRate, logShape) -> logRate));
                match(Population.SHAPE, site, reference, grid.moments((logRate, logShape) -> logShape));
            }
        });
    }

    private void match(int part, int site, Population[] reference, Population posterior) {
        double prior = reference[part].precision();
        precision[part][site] = Math.max(0, posterior.precision() - prior);
        pull[part][site] = posterior.mean() * (precision[part][site] + prior) - reference[part].mean() * prior;
    }

    /** The approximate posterior variance, under a population of that precision. */
    double variance(int part, int site, double populationPrecision) {
        return 1 / (precision[part][site] + populationPrecision);
    }

    /** The approximate posterior mean, given that variance. */
    double mean(int part, int site, Population population, double variance) {
        return population.mean() + (pull[part][site] - precision[part][site] * population.mean()) * variance;
    }
}
