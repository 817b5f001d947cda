package io.mcmc.models.popdyn.survival;

import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;

/**
 * All that the histories of one group say (Lebreton, Burnham, Clobert and Anderson 1992). Interval t runs from occasion
 * t to the next, counting from 0.
 *
 * @param survived the animals that are known to have lived through each interval
 * @param recaptured those of them that were caught at its end
 * @param vanished the animals that were released at its start and never seen again
 */
record Tally(double[] survived, double[] recaptured, double[] vanished) {

    Tally(int intervals) {
        this(new double[intervals], new double[intervals], new double[intervals]);
    }

    /** Adds the animals of a history with at least one capture. A negative number of them were not released again. */
    void add(String history, double frequency) {
        double animals = Math.abs(frequency);
        int last = history.lastIndexOf('1');
        for (int t = history.indexOf('1'); t < last; t++) {
            survived[t] += animals;
            recaptured[t] += animals * (history.charAt(t + 1) - '0');
        }
        if (frequency > 0 && last < vanished.length) {
            vanished[last] += animals;
        }
    }

    void add(Tally other) {
        Kernels.axpy(1, other.survived, survived, 0, survived.length);
        Kernels.axpy(1, other.recaptured, recaptured, 0, survived.length);
        Kernels.axpy(1, other.vanished, vanished, 0, survived.length);
    }

    /** Returns the log likelihood and adds its gradient, given where each interval's two rates are among the values. */
    double logLikelihood(double[] values, int[] survivalAt, int[] captureAt, double[] gradient) {
        int intervals = survived.length;
        double[] neverSeen = new double[intervals + 1];
        neverSeen[intervals] = 1;
        for (int t = intervals - 1; t >= 0; t--) {
            double survival = values[survivalAt[t]];
            neverSeen[t] = 1 - survival + survival * (1 - values[captureAt[t]]) * neverSeen[t + 1];
        }
        double sum = 0;
        double slopeInNeverSeen = 0;
        for (int t = 0; t < intervals; t++) {
            double survival = values[survivalAt[t]];
            double capture = values[captureAt[t]];
            double missed = survived[t] - recaptured[t];
            sum += survived[t] * Elementary.log(survival)
                    + recaptured[t] * Elementary.log(capture)
                    + missed * Elementary.log(1 - capture)
                    + vanished[t] * Elementary.log(neverSeen[t]);
            slopeInNeverSeen += vanished[t] / neverSeen[t];
            gradient[survivalAt[t]] +=
                    survived[t] / survival + slopeInNeverSeen * ((1 - capture) * neverSeen[t + 1] - 1);
            gradient[captureAt[t]] +=
                    recaptured[t] / capture - missed / (1 - capture) - slopeInNeverSeen * survival * neverSeen[t + 1];
            slopeInNeverSeen *= survival * (1 - capture);
        }
        return sum;
    }
}
