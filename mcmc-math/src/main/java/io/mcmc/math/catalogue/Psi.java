package io.mcmc.math.catalogue;

/** The digamma function, which gradients call for every row. It steps up to where its asymptotic series has every digit. */
final class Psi {
    /** From here on, the first term that the series leaves out is below 1e-15. */
    private static final double LARGE = 10;

    /** The Bernoulli numbers B(2k) over 2k. */
    private static final double[] SERIES = {1.0 / 12, -1.0 / 120, 1.0 / 252, -1.0 / 240, 1.0 / 132, -691.0 / 32760};

    private Psi() {}

    static double at(double x) {
        if (!(x > 0)) {
            return x == Math.rint(x) ? Double.NaN : x < 0 ? at(1 - x) - Math.PI / Math.tan(Math.PI * x) : x;
        }
        double steps = 0;
        double y = x;
        for (; y < LARGE; y++) {
            steps += 1 / y;
        }
        return Math.log(y) - 0.5 / y - series(y) - steps;
    }

    /** {@code psi(x + step) - psi(x)}, with its digits even where x is far larger than the step. */
    static double difference(double x, double step) {
        if (!(x > 0 && step >= 0 && step < x)) {
            return at(x + step) - at(x);
        }
        double steps = 0;
        double y = x;
        for (; y < LARGE; y++) {
            steps += step / (y + step) / y;
        }
        return Math.log1p(step / y) + 0.5 * step / (y + step) / y + (series(y) - series(y + step)) + steps;
    }

    private static double series(double x) {
        double square = 1 / (x * x);
        double sum = 0;
        for (int k = SERIES.length - 1; k >= 0; k--) {
            sum = (sum + SERIES[k]) * square;
        }
        return sum;
    }
}
