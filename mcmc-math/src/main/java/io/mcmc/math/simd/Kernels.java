package io.mcmc.math.simd;

/**
 * The loops in which likelihoods spend their time. Each works on the first {@code n} elements of its arrays, and gives
 * the same bits however far the JIT compiler has got. The two implementations agree to rounding.
 */
public interface Kernels {
    /** How many linear combinations {@link #combineTile} makes at once. */
    int TILE = 4;

    /** Plain Java, which is quick from its first call. */
    static Kernels scalar() {
        return ScalarKernels.INSTANCE;
    }

    /** The Vector API, if the JVM was started with {@code --add-modules jdk.incubator.vector}; else plain Java. */
    static Kernels fastest() {
        return SimdLoader.KERNELS;
    }

    /**
     * The quicker kernels for a job of so many multiplications in all. Vector code crawls until it is compiled, which
     * only a large job repays.
     */
    static Kernels forWork(double multiplications) {
        return multiplications < 6e9 ? scalar() : fastest();
    }

    double sum(double[] x, int n);

    double dot(double[] x, double[] y, int n);

    /** Adds the dot product of {@code x} with each of the first {@code count} columns to its place in {@code out}. */
    void addDots(double[][] columns, int count, double[] x, double[] out, int n);

    /** Writes {@code base} plus the columns times their coefficients. {@code out} may be {@code base}. */
    void combine(double[] base, double[][] columns, double[] coefficients, double[] out, int n);

    /**
     * As {@link #combine}, bit for bit, for the {@link #TILE} coefficient vectors from {@code first} on, in one pass
     * over the columns.
     */
    void combineTile(double[] base, double[][] columns, double[][] coefficients, int first, double[][] out, int n);

    /** Exponentials, in place. Results under 1e-307 may be zero, and those over 1e308 infinite. */
    void exp(double[] x, int n);

    /** Logarithms, in place. */
    void log(double[] x, int n);

    /**
     * The sum of the logarithms, taken from products. The values must be all at most 1 or all at least 1, so that a
     * product which leaves the range of doubles stays out of it and is noticed.
     */
    double sumLog(double[] x, int n);

    /** The polynomial with these coefficients, the constant first, in place. */
    void polynomial(double[] coefficients, double[] x, int n);

    /** Writes the products of the elements. {@code out} may be either factor. The JIT compiler vectorises this by itself. */
    static void multiply(double[] x, double[] y, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] = x[i] * y[i];
        }
    }

    /** Adds {@code a} times {@code x} to {@code y} over a range. The JIT compiler vectorises this by itself. */
    static void axpy(double a, double[] x, double[] y, int from, int to) {
        for (int i = from; i < to; i++) {
            y[i] += a * x[i];
        }
    }
}
