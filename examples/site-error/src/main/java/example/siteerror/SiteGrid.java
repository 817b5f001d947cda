package example.siteerror;

import static example.siteerror.Population.RATE;
import static example.siteerror.Population.SHAPE;

import example.siteerror.Study.Tumour;
import io.mcmc.math.simd.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleBinaryOperator;

/**
 * One site's posterior, by the trapezoid rule in log rate and log shape. The grid grows outward for as long as it adds
 * to any of the integrals wanted: a tiny p-value comes from low shapes that lie far outside the posterior's bulk.
 */
final class SiteGrid {
    private static final double LONGEST_STEP = 0.8;
    private static final double FURTHEST = 60;

    private final Panel panel;
    private final int site;
    private final Panel.Totals totals;
    private final List<Tumour> tumours;
    private final Populations populations;
    private final Fineness fineness;
    private final List<Node> nodes = new ArrayList<>();
    private final double[] slopes = new double[2];
    private final double[] peaks;
    private final double[] weights;

    /**
     * How closely to integrate.
     *
     * @param spacing the step, in standard deviations
     * @param depth how far below its peak, in logarithms, an integrand is left
     * @param order the highest moment of the rate and shape that must be right
     */
    record Fineness(double spacing, double depth, int order) {}

    private record Node(double logRate, double logShape, double logMass, double[] logTails) {}

    SiteGrid(Panel panel, int site, List<Tumour> tumours, Populations populations, Fineness fineness) {
        this.panel = panel;
        this.site = site;
        this.tumours = tumours;
        this.populations = populations;
        this.fineness = fineness;
        totals = panel.totals(site);
        peaks = new double[3 + tumours.size()];
        Arrays.fill(peaks, Double.NEGATIVE_INFINITY);
        lay();
        weights = weigh();
    }

    /** The posterior mean of a function of the log rate and log shape. */
    double mean(DoubleBinaryOperator function) {
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * function.applyAsDouble(nodes.get(i).logRate, nodes.get(i).logShape);
        }
        return sum;
    }

    /** The posterior mean and standard deviation of such a function. */
    Population moments(DoubleBinaryOperator function) {
        double mean = mean(function);
        double variance = mean((logRate, logShape) -> Math.pow(function.applyAsDouble(logRate, logShape) - mean, 2));
        return new Population(mean, Math.sqrt(variance));
    }

    /** The posterior mean of a tumour row's tail probability. */
    double pValue(int tumour) {
        double sum = 0;
        double total = 0;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * Math.exp(nodes.get(i).logTails[tumour]);
            total += weights[i];
        }
        return sum / total;
    }

    private void lay() {
        Population rates = populations.wide()[RATE];
        double pooled = totals.rows() == 0 ? 0 : Math.log((totals.alt() + 0.5) / totals.depth());
        double start = rates.mean() + (pooled - rates.mean()) * totals.alt() / (totals.alt() + rates.precision());
        // A row with an alt read carries at most about 0.7 of information on the log shape, and a far tail a few more.
        double step = step(SHAPE, 0.7 * totals.rowsWithAlt() + (tumours.isEmpty() ? 0 : 4));
        for (int way = -1; way <= 1; way += 2) {
            double logShape = populations.wide()[SHAPE].mean() + way * step / 2;
            double logRate = start;
            while (!Double.isNaN(logRate) && Math.abs(logShape) < FURTHEST) {
                logRate = layRow(logRate, logShape, way * (logShape - populations.wide()[SHAPE].mean()) < 2 * step);
                logShape += way * step;
            }
        }
    }

    /** Lays the nodes of one shape. Returns the log rate of the heaviest, or NaN if the rows beyond do not matter. */
    private double layRow(double start, double logShape, boolean central) {
        double shape = Math.exp(logShape);
        double reads = Math.max(totals.alt(), totals.depth() * Math.exp(start));
        double information = reads == 0 ? 0 : 1 / (1 / reads + 1 / (shape * totals.rows()));
        double sharpestTail = 0;
        for (Tumour tumour : tumours) {
            sharpestTail = Math.max(sharpestTail, 1 / (1.0 / tumour.alt() + 1 / shape));
        }
        double step = step(RATE, information + sharpestTail);

        boolean matters = central;
        double[] atStart = addNode(start, logShape, step);
        double heaviest = atStart[0];
        double best = start;
        for (int way = -1; way <= 1; way += 2) {
            double[] previous = atStart;
            boolean onward = true;
            for (double logRate = start + way * step; onward && Math.abs(logRate) < FURTHEST; logRate += way * step) {
                double[] heights = addNode(logRate, logShape, step);
                onward = false;
                for (int i = 0; i < peaks.length; i++) {
                    double floor = peaks[i] - fineness.depth;
                    matters |= Math.max(heights[i], previous[i]) > floor;
                    onward |= heights[i] > Math.min(floor, previous[i]);
                }
                best = heights[0] > heaviest ? logRate : best;
                heaviest = Math.max(heaviest, heights[0]);
                previous = heights;
            }
        }
        return matters ? best : Double.NaN;
    }

    private double step(int part, double information) {
        double sd = 1 / Math.sqrt(information + populations.narrow()[part].precision());
        return Math.min(LONGEST_STEP, fineness.spacing * sd);
    }

    /** Returns the logs of the integrands there: the posterior, its two highest moments, and each tail. */
    private double[] addNode(double logRate, double logShape, double step) {
        double logLikelihood = panel.logLikelihood(site, logRate, logShape, slopes);
        double[] heights = new double[peaks.length];
        heights[0] =
                logLikelihood + populations.wide()[RATE].kernel(logRate) + populations.wide()[SHAPE].kernel(logShape);
        heights[1] = heights[0] + fineness.order * logRate;
        heights[2] = heights[0] + fineness.order * logShape;
        double[] logTails = new double[tumours.size()];
        for (int i = 0; i < logTails.length; i++) {
            logTails[i] = tumours.get(i).logTail(Math.exp(logRate), Math.exp(logShape));
            heights[3 + i] = heights[0] + logTails[i];
        }
        for (int i = 0; i < peaks.length; i++) {
            peaks[i] = Math.max(peaks[i], heights[i]);
        }
        nodes.add(new Node(logRate, logShape, logLikelihood + Math.log(step), logTails));
        return heights;
    }

    /** Each node's share of the posterior, averaged over the draws of the hyperparameters. */
    private double[] weigh() {
        double[] average = new double[nodes.size()];
        double[] given = new double[nodes.size()];
        for (Population[] draw : populations.draws()) {
            double top = Double.NEGATIVE_INFINITY;
            for (int i = 0; i < given.length; i++) {
                Node node = nodes.get(i);
                given[i] = node.logMass + draw[RATE].kernel(node.logRate) + draw[SHAPE].kernel(node.logShape);
                top = Math.max(top, given[i]);
            }
            double total = 0;
            for (int i = 0; i < given.length; i++) {
                given[i] = Math.exp(given[i] - top);
                total += given[i];
            }
            Kernels.axpy(1 / (total * populations.draws().size()), given, average, 0, given.length);
        }
        return average;
    }
}
