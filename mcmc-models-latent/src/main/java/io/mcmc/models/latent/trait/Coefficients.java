package io.mcmc.models.latent.trait;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The independent normal priors of the scores and loadings, with their constraints, by place in a {@link Layout}. The
 * arrays are filled while a model is built, and never changed afterwards.
 *
 * @param mean for a fixed element, its value
 * @param precision 0 for a fixed element
 * @param sign 1 or -1 where the prior is truncated at {@code bound}; else 0
 */
public record Coefficients(
        Layout layout, double[] mean, double[] precision, boolean[] fixed, int[] sign, double[] bound) {
    /** Flat priors, to be filled in. */
    public static Coefficients of(Layout layout) {
        int size = layout.end();
        Coefficients all = new Coefficients(
                layout, new double[size], new double[size], new boolean[size], new int[size], new double[size]);
        for (int subject = 0; subject < layout.subjects(); subject++) {
            all.fix(layout.score(0, subject), 1);
        }
        return all;
    }

    public void setNormal(int place, double itsMean, double itsPrecision) {
        mean[place] = itsMean;
        precision[place] = itsPrecision;
    }

    public void fix(int place, double value) {
        setNormal(place, value, 0);
        fixed[place] = true;
    }

    /** The places that have a sign constraint. */
    public int[] walls() {
        return IntStream.range(0, sign.length).filter(place -> sign[place] != 0).toArray();
    }

    public boolean allows(int place, double value) {
        return sign[place] == 0 || sign[place] * (value - bound[place]) > 0;
    }

    /** The log density up to a constant, leaving the sign constraints aside. */
    public double logDensity(double[] state) {
        return logDensity(state, layout.subjects());
    }

    /** The same for the elements from one place on. */
    public double logDensity(double[] state, int from) {
        double sum = 0;
        for (int place = from; place < mean.length; place++) {
            double gap = state[place] - mean[place];
            sum += precision[place] * gap * gap;
        }
        return -0.5 * sum;
    }

    /** Whether an element tells a factor from its mirror image. A mean that all scores share does not. */
    public boolean givesDirection(int place) {
        return sign[place] != 0 || (mean[place] != 0 && (fixed[place] || place >= layout.loading(0, 0)));
    }

    /** Whether any score of a factor is fixed or has a sign. */
    public boolean constrainsScores() {
        return IntStream.range(layout.subjects(), layout.loading(0, 0))
                .anyMatch(place -> fixed[place] || sign[place] != 0);
    }

    /** The priors of the loadings alone, for a state without scores. */
    public Coefficients withoutScores() {
        int from = layout.loading(0, 0);
        int to = layout.end();
        return new Coefficients(
                new Layout(0, layout.columns(), layout.factors()),
                Arrays.copyOfRange(mean, from, to),
                Arrays.copyOfRange(precision, from, to),
                Arrays.copyOfRange(fixed, from, to),
                Arrays.copyOfRange(sign, from, to),
                Arrays.copyOfRange(bound, from, to));
    }
}
