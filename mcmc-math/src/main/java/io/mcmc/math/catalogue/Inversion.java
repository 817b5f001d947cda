package io.mcmc.math.catalogue;

/** Quantiles that have no closed form, by bisection over the doubles themselves: 64 steps at any scale. */
final class Inversion {
    private Inversion() {}

    static double quantile(Entry entry, double logTail, boolean above, Real[] a) {
        Extent support = entry.support(a);
        boolean counts = support.kind() == Extent.Kind.COUNTS;
        long low = rank(support.lower().value()) - (counts ? 1 : 0);
        long high = rank(support.upper().value());
        while (low + 1 < high) {
            long middle = (low >> 1) + (high >> 1) + (low & high & 1);
            double x = counts ? Math.floor(ranked(middle)) : ranked(middle);
            double found = entry.logTail(Real.of(x), a, above).value();
            if (Double.isNaN(found)) {
                return Double.NaN;
            }
            if (above ? found <= logTail : found >= logTail) {
                high = middle;
            } else {
                low = middle;
            }
        }
        return ranked(high);
    }

    /** A probability's log, as that of the upper tail or of the lower, whichever is wanted. */
    static double logTail(double logTail, boolean above, boolean wantedAbove) {
        return above == wantedAbove ? logTail : UnaryFunction.LOG1M_EXP.at(logTail);
    }

    private static long rank(double x) {
        long bits = Double.doubleToRawLongBits(Math.abs(x));
        return x < 0 ? -bits : bits;
    }

    private static double ranked(long rank) {
        return Math.copySign(Double.longBitsToDouble(Math.abs(rank)), (double) rank);
    }
}
