package io.mcmc.diagnostics.check;

import io.mcmc.api.Diagnostic;
import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.diagnostics.text.Words;
import io.mcmc.math.sample.Moments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The stationarity and half-width tests of Heidelberger and Welch (1983). */
public final class HeidelbergerWelch implements Diagnostic {
    private static final List<String> COLUMNS = List.of("heidel_start", "heidel_p", "heidel_mean", "heidel_halfwidth");
    private static final int STARTS = 5;
    private static final double RELATIVE_HALF_WIDTH = 0.1;
    private static final double STATISTIC_OF_ZERO_P = 10;
    private static final double LAST_EXPONENT = Math.log(1e5);
    private static final double QUADRATURE_STEP = 0.125;

    @Override
    public String name() {
        return "heidelberger-welch";
    }

    @Override
    public String description() {
        return "Heidelberger-Welch stationarity and half-width tests";
    }

    @Override
    public Result examine(Input input) {
        QuantityRows rows = QuantityRows.perChain(
                input, COLUMNS, chain -> QuantityRows.atUnitScale(new double[][] {chain}, one -> test(one[0]), 2, 3));
        List<Finding> findings = new ArrayList<>(ManyTests.judge("The Heidelberger-Welch test", rows.column(1)));
        Map<String, Double> means = rows.column(2);
        List<String> wide = new ArrayList<>();
        rows.column(3).forEach((place, halfWidth) -> {
            if (halfWidth > RELATIVE_HALF_WIDTH * Math.abs(means.getOrDefault(place, Double.NaN))) {
                wide.add(place);
            }
        });
        findings.addAll(Words.finding(
                Finding.Severity.NOTE,
                "The half-width exceeds 10% of the mean for ",
                wide,
                ", as it will for any mean near 0."));
        return new Result(
                List.of(rows.table(
                        "heidelberger_welch",
                        "Heidelberger-Welch: the draw from which each chain is stationary",
                        "heidel_start")),
                findings);
    }

    private static double[] test(double[] chain) {
        int n = chain.length;
        double[] result = QuantityRows.undefined(COLUMNS.size());
        double density =
                n < ManyTests.FEWEST_DRAWS ? 0 : Spectrum.atZero(Arrays.copyOfRange(chain, (n + 1) / 2 - 1, n));
        for (int tenths = 0; tenths < STARTS && density > 0; tenths++) {
            int skipped = (int) Math.ceil(tenths * (double) n / 10);
            double[] rest = Arrays.copyOfRange(chain, skipped, n);
            double mean = Moments.mean(rest);
            double bridge = 0;
            double squares = 0;
            for (double value : rest) {
                bridge += value - mean;
                squares += bridge * bridge;
            }
            result[1] = cramerVonMisesP(squares / rest.length / rest.length / density);
            if (result[1] > ManyTests.LEVEL) {
                return new double[] {skipped + 1, result[1], mean, 1.96 * Math.sqrt(Spectrum.atZero(rest) / rest.length)
                };
            }
        }
        return result;
    }

    /** The upper tail of the Cramer-von Mises statistic, summing the series for as long as its terms matter. */
    static double cramerVonMisesP(double statistic) {
        if (!(statistic <= STATISTIC_OF_ZERO_P)) {
            return 0;
        }
        double sum = 0;
        double coefficient = 1;
        for (int k = 0; ; k++) {
            double u = Math.pow(4.0 * k + 1, 2) / (16 * statistic);
            if (u > LAST_EXPONENT) {
                return k == 0 ? 1 : Math.max(0, 1 - sum / (Math.PI * Math.sqrt(statistic)));
            }
            sum += coefficient * Math.sqrt(4.0 * k + 1) * Math.exp(-u) * besselKQuarter(u);
            coefficient *= (k + 0.5) / (k + 1);
        }
    }

    /** The integral of exp(-u cosh t) cosh(t / 4) over t > 0, on which the trapezoid rule converges geometrically. */
    private static double besselKQuarter(double u) {
        double sum = Math.exp(-u) / 2;
        double term = sum;
        for (int i = 1; term > Math.ulp(sum); i++) {
            double t = i * QUADRATURE_STEP;
            term = Math.exp(-u * Math.cosh(t)) * Math.cosh(t / 4);
            sum += term;
        }
        return sum * QUADRATURE_STEP;
    }
}
