package io.mcmc.math.simd;

import jdk.incubator.vector.DoubleVector;
import jdk.incubator.vector.LongVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * The kernels on the Vector API. It avoids the API's own exponential, logarithm and sum of lanes, whose last bits change
 * when the JIT compiles them. No vector is passed to a method of ours: if that were not inlined, it would be boxed.
 */
final class VectorKernels implements Kernels {
    private static final VectorSpecies<Double> SPECIES = DoubleVector.SPECIES_PREFERRED;
    private static final int LANES = SPECIES.length();
    private static final int MANTISSA_BITS = 52;
    private static final double LN2_HIGH = Elementary.LN2_HIGH;
    private static final double LN2_LOW = Elementary.LN2_LOW;

    /** Adding this rounds a small number to an integer, and leaves it in the low bits as a biased exponent. */
    private static final double ROUNDER = 0x1.8p52 + Double.MAX_EXPONENT;

    private static final long ROOT_HALF_BITS = Double.doubleToRawLongBits(Math.sqrt(0.5));

    private VectorKernels() {}

    /** With 128-bit vectors on x86 there may be no fused multiply-add, and its emulation is very slow. */
    static Kernels ifAccelerated() {
        boolean fused = LANES >= 4 || (LANES == 2 && "aarch64".equals(System.getProperty("os.arch")));
        return fused ? new VectorKernels() : Kernels.scalar();
    }

    private static double total(double[] lanes, int from) {
        double total = 0;
        for (int i = 0; i < LANES; i++) {
            total += lanes[from + i];
        }
        return total;
    }

    @Override
    public double sum(double[] x, int n) {
        DoubleVector sums = DoubleVector.zero(SPECIES);
        int i = 0;
        for (; i <= n - 4 * LANES; i += 4 * LANES) {
            DoubleVector first =
                    DoubleVector.fromArray(SPECIES, x, i).add(DoubleVector.fromArray(SPECIES, x, i + LANES));
            DoubleVector second = DoubleVector.fromArray(SPECIES, x, i + 2 * LANES)
                    .add(DoubleVector.fromArray(SPECIES, x, i + 3 * LANES));
            sums = sums.add(first.add(second));
        }
        double sum = total(sums.toArray(), 0);
        for (; i < n; i++) {
            sum += x[i];
        }
        return sum;
    }

    @Override
    public double dot(double[] x, double[] y, int n) {
        DoubleVector sums = DoubleVector.zero(SPECIES);
        int i = 0;
        for (; i <= n - LANES; i += LANES) {
            sums = DoubleVector.fromArray(SPECIES, x, i).fma(DoubleVector.fromArray(SPECIES, y, i), sums);
        }
        return total(sums.toArray(), 0) + dotOfRest(x, y, i, n);
    }

    private static double dotOfRest(double[] x, double[] y, int from, int n) {
        double sum = 0;
        for (int i = from; i < n; i++) {
            sum += x[i] * y[i];
        }
        return sum;
    }

    @Override
    public void addDots(double[][] columns, int count, double[] x, double[] out, int n) {
        double[] lanes = new double[4 * LANES];
        int last = count - 1;
        for (int j = 0; j < count; j += 4) {
            fourDots(
                    columns[j],
                    columns[Math.min(j + 1, last)],
                    columns[Math.min(j + 2, last)],
                    columns[Math.min(j + 3, last)],
                    x,
                    lanes,
                    n);
            for (int t = 0; t < 4 && j + t < count; t++) {
                out[j + t] += total(lanes, t * LANES) + dotOfRest(columns[j + t], x, n - n % LANES, n);
            }
        }
    }

    private static void fourDots(double[] a, double[] b, double[] c, double[] d, double[] x, double[] lanes, int n) {
        DoubleVector sumA = DoubleVector.zero(SPECIES);
        DoubleVector sumB = sumA;
        DoubleVector sumC = sumA;
        DoubleVector sumD = sumA;
        for (int i = 0; i <= n - LANES; i += LANES) {
            DoubleVector shared = DoubleVector.fromArray(SPECIES, x, i);
            sumA = DoubleVector.fromArray(SPECIES, a, i).fma(shared, sumA);
            sumB = DoubleVector.fromArray(SPECIES, b, i).fma(shared, sumB);
            sumC = DoubleVector.fromArray(SPECIES, c, i).fma(shared, sumC);
            sumD = DoubleVector.fromArray(SPECIES, d, i).fma(shared, sumD);
        }
        sumA.intoArray(lanes, 0);
        sumB.intoArray(lanes, LANES);
        sumC.intoArray(lanes, 2 * LANES);
        sumD.intoArray(lanes, 3 * LANES);
    }

    @Override
    public void combine(double[] base, double[][] columns, double[] coefficients, double[] out, int n) {
        System.arraycopy(base, 0, out, 0, n);
        int j = 0;
        for (; j < columns.length - 3; j += 4) {
            addFourScaled(coefficients, columns, j, out, n);
        }
        for (; j < columns.length; j++) {
            addScaled(coefficients[j], columns[j], out, n);
        }
    }

    /** Four columns in one pass over y, added in the order that single passes would take. */
    private static void addFourScaled(double[] scales, double[][] columns, int first, double[] y, int n) {
        double a = scales[first];
        double b = scales[first + 1];
        double c = scales[first + 2];
        double d = scales[first + 3];
        double[] p = columns[first];
        double[] q = columns[first + 1];
        double[] r = columns[first + 2];
        double[] s = columns[first + 3];
        for (int i = 0; i < n; i++) {
            y[i] = Math.fma(s[i], d, Math.fma(r[i], c, Math.fma(q[i], b, Math.fma(p[i], a, y[i]))));
        }
    }

    private static void addScaled(double a, double[] x, double[] y, int n) {
        for (int i = 0; i < n; i++) {
            y[i] = Math.fma(x[i], a, y[i]);
        }
    }

    @Override
    public void combineTile(
            double[] base, double[][] columns, double[][] coefficients, int first, double[][] out, int n) {
        int i = 0;
        for (; i <= n - 2 * LANES; i += 2 * LANES) {
            combineStrip(base, columns, coefficients, first, out, i);
        }
        for (; i < n; i++) {
            for (int t = 0; t < TILE; t++) {
                double sum = base[i];
                for (int j = 0; j < columns.length; j++) {
                    sum = Math.fma(columns[j][i], coefficients[first + t][j], sum);
                }
                out[t][i] = sum;
            }
        }
    }

    /** Two vectors of rows by four combinations: eight sums that stay in registers. */
    private static void combineStrip(
            double[] base, double[][] columns, double[][] coefficients, int first, double[][] out, int row) {
        double[] a = coefficients[first];
        double[] b = coefficients[first + 1];
        double[] c = coefficients[first + 2];
        double[] d = coefficients[first + 3];
        DoubleVector a0 = DoubleVector.fromArray(SPECIES, base, row);
        DoubleVector a1 = DoubleVector.fromArray(SPECIES, base, row + LANES);
        DoubleVector b0 = a0;
        DoubleVector b1 = a1;
        DoubleVector c0 = a0;
        DoubleVector c1 = a1;
        DoubleVector d0 = a0;
        DoubleVector d1 = a1;
        for (int j = 0; j < columns.length; j++) {
            DoubleVector x0 = DoubleVector.fromArray(SPECIES, columns[j], row);
            DoubleVector x1 = DoubleVector.fromArray(SPECIES, columns[j], row + LANES);
            DoubleVector factor = DoubleVector.broadcast(SPECIES, a[j]);
            a0 = x0.fma(factor, a0);
            a1 = x1.fma(factor, a1);
            factor = DoubleVector.broadcast(SPECIES, b[j]);
            b0 = x0.fma(factor, b0);
            b1 = x1.fma(factor, b1);
            factor = DoubleVector.broadcast(SPECIES, c[j]);
            c0 = x0.fma(factor, c0);
            c1 = x1.fma(factor, c1);
            factor = DoubleVector.broadcast(SPECIES, d[j]);
            d0 = x0.fma(factor, d0);
            d1 = x1.fma(factor, d1);
        }
        a0.intoArray(out[0], row);
        a1.intoArray(out[0], row + LANES);
        b0.intoArray(out[1], row);
        b1.intoArray(out[1], row + LANES);
        c0.intoArray(out[2], row);
        c1.intoArray(out[2], row + LANES);
        d0.intoArray(out[3], row);
        d1.intoArray(out[3], row + LANES);
    }

    /**
     * exp(x) = 2^m exp(r) with |r| at most ln(2)/2. The polynomial is exp(r)'s Taylor series economised to the 11th power,
     * and is summed in pairs so that few steps wait on each other.
     */
    @Override
    public void exp(double[] x, int n) {
        int i = 0;
        for (; i <= n - LANES; i += LANES) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            v = v.blend(-709.0, v.lt(-709.0)).blend(710.0, v.compare(VectorOperators.GT, 710.0));
            DoubleVector rounded = v.fma(1 / (LN2_HIGH + LN2_LOW), ROUNDER);
            DoubleVector m = rounded.sub(ROUNDER);
            DoubleVector r = m.fma(
                    DoubleVector.broadcast(SPECIES, -LN2_LOW), m.fma(DoubleVector.broadcast(SPECIES, -LN2_HIGH), v));
            DoubleVector square = r.mul(r);
            DoubleVector fourth = square.mul(square);
            DoubleVector low = r.fma(0.1666666666666667, 0.5000000000000001).fma(square, r.add(1.0));
            DoubleVector middle = r.fma(0.00019841269874817515, 0.001388888891721154)
                    .fma(square, r.fma(0.008333333333326136, 0.04166666666662413));
            DoubleVector high = r.fma(2.5105215165633446e-08, 2.7620086491464503e-07)
                    .fma(square, r.fma(2.755725540441763e-06, 2.4801521299750923e-05));
            DoubleVector power = rounded.reinterpretAsLongs()
                    .lanewise(VectorOperators.LSHL, MANTISSA_BITS)
                    .reinterpretAsDoubles();
            high.fma(fourth, middle).fma(fourth, low).mul(power).intoArray(x, i);
        }
        for (; i < n; i++) {
            x[i] = Math.exp(x[i]);
        }
    }

    /** log(2^e m) = e ln(2) + 2 atanh(s), with m within a factor of √2 of 1 and s = (m - 1)/(m + 1). */
    @Override
    public void log(double[] x, int n) {
        int i = 0;
        for (; i <= n - LANES; i += LANES) {
            DoubleVector v = DoubleVector.fromArray(SPECIES, x, i);
            if (!v.compare(VectorOperators.GE, Double.MIN_NORMAL)
                    .and(v.lt(Double.POSITIVE_INFINITY))
                    .allTrue()) {
                break;
            }
            LongVector bits = v.reinterpretAsLongs();
            LongVector exponent = bits.sub(ROOT_HALF_BITS).lanewise(VectorOperators.ASHR, MANTISSA_BITS);
            DoubleVector m = bits.sub(exponent.lanewise(VectorOperators.LSHL, MANTISSA_BITS))
                    .reinterpretAsDoubles();
            DoubleVector e = exponent.add(Double.doubleToRawLongBits(ROUNDER))
                    .reinterpretAsDoubles()
                    .sub(ROUNDER);
            DoubleVector s = m.sub(1.0).div(m.add(1.0));
            DoubleVector square = s.mul(s);
            DoubleVector fourth = square.mul(square);
            DoubleVector p = square.fma(2.0 / 19, 2.0 / 17)
                    .fma(fourth, square.fma(2.0 / 15, 2.0 / 13))
                    .fma(fourth, square.fma(2.0 / 11, 2.0 / 9))
                    .fma(fourth, square.fma(2.0 / 7, 2.0 / 5))
                    .fma(fourth, square.fma(2.0 / 3, 2.0));
            p.fma(s, e.mul(LN2_HIGH + LN2_LOW)).intoArray(x, i);
        }
        for (; i < n; i++) {
            x[i] = Math.log(x[i]);
        }
    }

    @Override
    public double sumLog(double[] x, int n) {
        DoubleVector products = DoubleVector.broadcast(SPECIES, 1.0);
        int i = 0;
        for (; i <= n - 2 * LANES; i += 2 * LANES) {
            products = products.mul(
                    DoubleVector.fromArray(SPECIES, x, i).mul(DoubleVector.fromArray(SPECIES, x, i + LANES)));
        }
        double[] lanes = products.toArray();
        for (; i < n; i++) {
            lanes[i % LANES] *= x[i];
        }
        for (double product : lanes) {
            if (!ScalarKernels.isNormal(product)) {
                return ScalarKernels.sumLog(x, 0, n);
            }
        }
        return ScalarKernels.sumLog(lanes, 0, LANES);
    }

    /**
     * Six sums hide each other's latency. They also make the method too long for C2 to inline: beside {@link #exp} in one
     * caller it would overrun the compiler's budget, and leave vectors boxed at a third of the speed.
     */
    @Override
    public void polynomial(double[] coefficients, double[] x, int n) {
        int degree = coefficients.length - 1;
        int i = 0;
        for (; i <= n - 6 * LANES; i += 6 * LANES) {
            DoubleVector x0 = DoubleVector.fromArray(SPECIES, x, i);
            DoubleVector x1 = DoubleVector.fromArray(SPECIES, x, i + LANES);
            DoubleVector x2 = DoubleVector.fromArray(SPECIES, x, i + 2 * LANES);
            DoubleVector x3 = DoubleVector.fromArray(SPECIES, x, i + 3 * LANES);
            DoubleVector x4 = DoubleVector.fromArray(SPECIES, x, i + 4 * LANES);
            DoubleVector x5 = DoubleVector.fromArray(SPECIES, x, i + 5 * LANES);
            DoubleVector p0 = DoubleVector.broadcast(SPECIES, coefficients[degree]);
            DoubleVector p1 = p0;
            DoubleVector p2 = p0;
            DoubleVector p3 = p0;
            DoubleVector p4 = p0;
            DoubleVector p5 = p0;
            for (int j = degree - 1; j >= 0; j--) {
                DoubleVector coefficient = DoubleVector.broadcast(SPECIES, coefficients[j]);
                p0 = p0.fma(x0, coefficient);
                p1 = p1.fma(x1, coefficient);
                p2 = p2.fma(x2, coefficient);
                p3 = p3.fma(x3, coefficient);
                p4 = p4.fma(x4, coefficient);
                p5 = p5.fma(x5, coefficient);
            }
            p0.intoArray(x, i);
            p1.intoArray(x, i + LANES);
            p2.intoArray(x, i + 2 * LANES);
            p3.intoArray(x, i + 3 * LANES);
            p4.intoArray(x, i + 4 * LANES);
            p5.intoArray(x, i + 5 * LANES);
        }
        for (; i < n; i++) {
            x[i] = ScalarKernels.polynomial(coefficients, x[i]);
        }
    }
}
