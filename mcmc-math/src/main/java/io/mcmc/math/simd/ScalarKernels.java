package io.mcmc.math.simd;

/** The kernels as plain loops, shaped so that the JIT compiler can vectorise or at least pipeline them. */
final class ScalarKernels implements Kernels {
    static final Kernels INSTANCE = new ScalarKernels();

    /** Few enough factors that a product of probabilities rarely underflows. */
    private static final int FACTORS = 64;

    private ScalarKernels() {}

    @Override
    public double sum(double[] x, int n) {
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < n - 1; i += 2) {
            even += x[i];
            odd += x[i + 1];
        }
        return even + odd + (i < n ? x[i] : 0);
    }

    @Override
    public double dot(double[] x, double[] y, int n) {
        double even = 0;
        double odd = 0;
        int i = 0;
        for (; i < n - 3; i += 4) {
            even += x[i] * y[i] + x[i + 2] * y[i + 2];
            odd += x[i + 1] * y[i + 1] + x[i + 3] * y[i + 3];
        }
        for (; i < n; i++) {
            even += x[i] * y[i];
        }
        return even + odd;
    }

    @Override
    public void addDots(double[][] columns, int count, double[] x, double[] out, int n) {
        for (int j = 0; j < count; j++) {
            out[j] += dot(columns[j], x, n);
        }
    }

    @Override
    public void combine(double[] base, double[][] columns, double[] coefficients, double[] out, int n) {
        System.arraycopy(base, 0, out, 0, n);
        int j = 0;
        for (; j < columns.length - 1; j += 2) {
            addTwo(coefficients[j], columns[j], coefficients[j + 1], columns[j + 1], out, n);
        }
        if (j < columns.length) {
            Kernels.axpy(coefficients[j], columns[j], out, 0, n);
        }
    }

    private static void addTwo(double a, double[] x, double b, double[] y, double[] out, int n) {
        for (int i = 0; i < n; i++) {
            out[i] += a * x[i] + b * y[i];
        }
    }

    @Override
    public void combineTile(
            double[] base, double[][] columns, double[][] coefficients, int first, double[][] out, int n) {
        for (int t = 0; t < TILE; t++) {
            combine(base, columns, coefficients[first + t], out[t], n);
        }
    }

    @Override
    public void exp(double[] x, int n) {
        for (int i = 0; i < n; i++) {
            x[i] = Elementary.exp(x[i]);
        }
    }

    @Override
    public void log(double[] x, int n) {
        for (int i = 0; i < n; i++) {
            x[i] = Elementary.log(x[i]);
        }
    }

    @Override
    public double sumLog(double[] x, int n) {
        return sumLog(x, 0, n);
    }

    static double sumLog(double[] x, int from, int to) {
        double sum = 0;
        for (int start = from; start < to; start += FACTORS) {
            int end = Math.min(to, start + FACTORS);
            double product = (end - start) % 2 == 0 ? 1 : x[end - 1];
            for (int i = start; i < end - 1; i += 2) {
                product *= x[i] * x[i + 1];
            }
            if (isNormal(product)) {
                sum += Elementary.log(product);
            } else {
                for (int i = start; i < end; i++) {
                    sum += Math.log(x[i]);
                }
            }
        }
        return sum;
    }

    static boolean isNormal(double positive) {
        return positive >= Double.MIN_NORMAL && positive <= Double.MAX_VALUE;
    }

    @Override
    public void polynomial(double[] coefficients, double[] x, int n) {
        for (int i = 0; i < n; i++) {
            x[i] = polynomial(coefficients, x[i]);
        }
    }

    /** Horner's rule on the even and odd powers apart, which halves the chain of dependent steps. */
    static double polynomial(double[] coefficients, double x) {
        double square = x * x;
        int j = coefficients.length - 1;
        double even = j % 2 == 0 ? coefficients[j--] : 0;
        double odd = 0;
        for (; j > 0; j -= 2) {
            odd = odd * square + coefficients[j];
            even = even * square + coefficients[j - 1];
        }
        return even + odd * x;
    }
}
