package io.mcmc.math.likelihood;

import io.mcmc.math.simd.Elementary;
import io.mcmc.math.simd.Kernels;
import java.util.Arrays;
import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;

/**
 * A count with mean μ = exp(η) and variance μ + μ²/ρ, where ρ is the point's last element. It stays accurate as ρ grows
 * without limit. The log factorials of the counts are left out.
 */
public final class NegativeBinomial implements RowLikelihood {
    private static final double STIRLING_FROM = 12;

    /** Between counts this close, a product is quicker than the gamma function, and cannot overflow. */
    private static final int SHORT_GAP = 12;

    private final Tally tally;
    private final Kernels kernels;
    private final double[] ratios = new double[Block.SIZE];
    private final double[] logs = new double[Block.SIZE];
    private final double[] terms = new double[Block.SIZE];

    /** The distinct positive counts in the data, and how often each occurs. */
    public record Tally(double[] values, double[] times) {
        public static Tally of(double[] counts) {
            double[] values = counts.clone();
            Arrays.sort(values);
            double[] times = new double[values.length];
            int distinct = 0;
            for (double value : values) {
                if (value > 0) {
                    distinct += distinct > 0 && values[distinct - 1] == value ? 0 : 1;
                    values[distinct - 1] = value;
                    times[distinct - 1]++;
                }
            }
            return new Tally(Arrays.copyOf(values, distinct), Arrays.copyOf(times, distinct));
        }
    }

    public NegativeBinomial(Tally tally, Kernels kernels) {
        this.tally = tally;
        this.kernels = kernels;
    }

    /** One count's log probability, less its log factorial. */
    public static double logKernel(double y, double eta, double rho) {
        return y * eta - (y + rho) * Math.log1p(Math.exp(eta) / rho) + logRise(y, rho);
    }

    /** The log of Γ(y + ρ) / (Γ(ρ) ρ^y). */
    private static double logRise(double y, double rho) {
        if (rho < STIRLING_FROM) {
            return LogGamma.value(y + rho) - LogGamma.value(rho) - y * Math.log(rho);
        }
        return (y + rho - 0.5) * Math.log1p(y / rho) - y + stirling(y + rho) - stirling(rho);
    }

    private static double logRiseSlope(double y, double rho) {
        if (rho < STIRLING_FROM) {
            return Digamma.value(y + rho) - Digamma.value(rho) - y / rho;
        }
        return Math.log1p(y / rho) - (1 - 0.5 / (y + rho)) * y / rho + stirlingSlope(y + rho) - stirlingSlope(rho);
    }

    private static double stirling(double z) {
        double w = 1 / (z * z);
        return (1.0 / 12 - w * (1.0 / 360 - w * (1.0 / 1260 - w / 1680))) / z;
    }

    private static double stirlingSlope(double z) {
        double w = 1 / (z * z);
        return -w * (1.0 / 12 - w * (1.0 / 120 - w * (1.0 / 252 - w / 240)));
    }

    @Override
    public double total(Block block, double[] eta, double[] point) {
        int n = block.size();
        double rho = point[point.length - 1];
        System.arraycopy(eta, 0, ratios, 0, n);
        kernels.exp(ratios, n);
        divide(1 / rho, n);
        kernels.log(logs, n);
        restoreDigits(n);
        combine(block.response(), eta, rho, n);
        return block.total(terms, kernels);
    }

    private void divide(double inverse, int n) {
        for (int i = 0; i < n; i++) {
            ratios[i] *= inverse;
            logs[i] = 1 + ratios[i];
        }
    }

    /** Turns log(1 + x) into log1p(x), by adding back what the sum rounded away. */
    private void restoreDigits(int n) {
        for (int i = 0; i < n; i++) {
            double sum = 1 + ratios[i];
            logs[i] += (ratios[i] - (sum - 1)) / sum;
        }
    }

    private void combine(double[] y, double[] eta, double rho, int n) {
        for (int i = 0; i < n; i++) {
            terms[i] = y[i] * eta[i] - (y[i] + rho) * logs[i];
        }
    }

    @Override
    public double differentiate(Block block, double[] eta, double[] point, double[] gradient) {
        double total = total(block, eta, point);
        double rho = point[point.length - 1];
        double[] y = block.response();
        for (int i = 0; i < y.length; i++) {
            double expected = (y[i] + rho) * ratios[i] / (1 + ratios[i]);
            eta[i] = y[i] - expected;
            terms[i] = expected / rho - logs[i];
        }
        gradient[point.length - 1] += block.total(terms, kernels);
        block.weigh(eta);
        return total;
    }

    @Override
    public double rest(double[] point) {
        double rho = point[point.length - 1];
        double sum = 0;
        double rise = 0;
        double previous = 0;
        for (int i = 0; i < tally.values.length; i++) {
            double count = tally.values[i];
            rise = count - previous <= SHORT_GAP && rho > 1e-10
                    ? rise + logFactors(previous, count, rho)
                    : logRise(count, rho);
            sum += tally.times[i] * rise;
            previous = count;
        }
        return sum;
    }

    /** How much {@link #logRise} grows between two counts: the log of the product of 1 + k/ρ. */
    private static double logFactors(double from, double to, double rho) {
        double inverse = 1 / rho;
        double product = 1;
        for (double k = from; k < to; k++) {
            product *= 1 + k * inverse;
        }
        return Elementary.log(product);
    }

    @Override
    public void addRestSlopes(double[] point, double[] gradient) {
        for (int i = 0; i < tally.values.length; i++) {
            gradient[point.length - 1] += tally.times[i] * logRiseSlope(tally.values[i], point[point.length - 1]);
        }
    }
}
