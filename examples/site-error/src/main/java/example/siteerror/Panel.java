package example.siteerror;

import io.mcmc.api.Workers;
import io.mcmc.math.distribution.SpecialFunctions;
import java.util.Arrays;

/**
 * The normal samples' reads, and each site's negative binomial likelihood. A site's rows are sorted by alt, so that rows
 * with equal counts share their logarithms.
 */
final class Panel {
    private static final int SITES_PER_BLOCK = 512;
    private static final int LONGEST_PRODUCT = 8;

    private final int[] starts;
    private final int[] alt;
    private final double[] depth;

    /** The work on the sites from one index up to another. */
    interface BlockTask {
        void run(int block, int from, int to);
    }

    /** What a site's rows add up to, and how many of them have an alt read. */
    record Totals(int rows, int rowsWithAlt, double alt, double depth) {}

    Panel(int sites, Reads reads, int[] rows) {
        starts = new int[sites + 1];
        for (int row : rows) {
            starts[reads.site[row] + 1]++;
        }
        for (int site = 0; site < sites; site++) {
            starts[site + 1] += starts[site];
        }
        int[] next = starts.clone();
        long[] packed = new long[rows.length];
        for (int row : rows) {
            packed[next[reads.site[row]]++] = (long) reads.alt[row] << Integer.SIZE | (long) reads.depth[row];
        }
        for (int site = 0; site < sites; site++) {
            Arrays.sort(packed, starts[site], starts[site + 1]);
        }
        alt = Arrays.stream(packed)
                .mapToInt(each -> (int) (each >> Integer.SIZE))
                .toArray();
        depth = Arrays.stream(packed).mapToDouble(each -> (int) each).toArray();
    }

    int sites() {
        return starts.length - 1;
    }

    int blocks() {
        return (sites() + SITES_PER_BLOCK - 1) / SITES_PER_BLOCK;
    }

    /** Works on all sites in parallel. The blocks do not depend on the number of threads, so results repeat. */
    void inBlocks(Workers workers, BlockTask task) {
        workers.forEach(
                blocks(),
                block -> task.run(block, block * SITES_PER_BLOCK, Math.min(sites(), (block + 1) * SITES_PER_BLOCK)));
    }

    Totals totals(int site) {
        int rowsWithAlt = 0;
        double alts = 0;
        double depths = 0;
        for (int row = starts[site]; row < starts[site + 1]; row++) {
            rowsWithAlt += alt[row] > 0 ? 1 : 0;
            alts += alt[row];
            depths += depth[row];
        }
        return new Totals(starts[site + 1] - starts[site], rowsWithAlt, alts, depths);
    }

    /** Returns the log likelihood up to a constant, and writes its slopes in the log rate and the log shape. */
    double logLikelihood(int site, double logRate, double logShape, double[] slopes) {
        double shape = Math.exp(logShape);
        double scale = Math.exp(logRate - logShape);
        double value = 0;
        double byLogScale = 0;
        double byShape = 0;
        int end = starts[site + 1];
        int counted = 0;
        for (int row = starts[site]; row < end; ) {
            int count = alt[row];

            // Gamma(shape + alt) / Gamma(shape) has the factors shape + counted to shape + count - 1 in all rows left.
            int factors = count - counted;
            double least = shape + counted;
            if (factors > LONGEST_PRODUCT) {
                value += (end - row) * (SpecialFunctions.logGamma(factors) - SpecialFunctions.logBeta(least, factors));
                byShape += (end - row) * (SpecialFunctions.digamma(least + factors) - SpecialFunctions.digamma(least));
            } else if (factors > 0) {
                double product = least;
                double slope = 1;
                for (int i = 1; i < factors; i++) {
                    slope = slope * (least + i) + product;
                    product *= least + i;
                }
                value += (end - row) * Math.log(product);
                byShape += (end - row) * slope / product;
            }
            counted = count;

            // The product of 1 + depth * scale is kept as its excess over 1, which stays precise under a huge shape.
            int first = row;
            double excess = 0;
            double slope = 0;
            do {
                double odds = depth[row++] * scale;
                slope = slope * (1 + odds) + (1 + excess) * odds;
                excess = excess * (1 + odds) + odds;
            } while (row < end && alt[row] == count && excess < 1e100);
            double log = excess < 1e-4 ? Math.log1p(excess) : Math.log(1 + excess);
            double reads = (double) count * (row - first);
            value += reads * (logRate - logShape) - (count + shape) * log;
            byLogScale += reads - (count + shape) * slope / (1 + excess);
            byShape -= log;
        }
        slopes[Population.RATE] = byLogScale;
        slopes[Population.SHAPE] = shape * byShape - byLogScale;
        return Double.isFinite(value) ? value : Double.NEGATIVE_INFINITY;
    }
}
