package io.mcmc.models.changepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.distribution.StandardNormal;
import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.LogGamma;
import org.junit.jupiter.api.Test;

/** Holds every model to brute force on a short series with a missing row. */
class EnumerationTest {
    private static final int ROWS = 9;
    private static final Series DATA = Series.ofEveryKind(ROWS);
    private static final double[] X = DATA.column("x");
    private static final String NORMAL = "; b0=0.3,-0.2; B0=1,4";
    private static final Enumeration.Axis INTERCEPT = new Enumeration.Axis(-6, 6.6, 64);
    private static final Enumeration.Axis SLOPE = new Enumeration.Axis(-3.2, 2.8, 41);

    interface RowTerm {
        double at(int row, double[] point);
    }

    record Described(ToDoubleFunction<double[]> prior, RowTerm row, UnaryOperator<double[]> report)
            implements Enumeration.Regime {
        @Override
        public double logPrior(double[] point) {
            return prior.applyAsDouble(point);
        }

        @Override
        public double logLikelihood(int index, double[] point) {
            return index == 3 ? Double.NaN : row.at(index, point);
        }

        @Override
        public double[] reported(double[] point) {
            return report.apply(point);
        }
    }

    private static double normal(double x, double mean, double sd) {
        return -Math.pow((x - mean) / sd, 2) / 2 - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    private static double coefficients(double[] point) {
        return normal(point[0], 0.3, 1) + normal(point[1], -0.2, 0.5);
    }

    private static double eta(int row, double[] point) {
        return point[0] + point[1] * X[row] + X[row] / 4;
    }

    private static double poisson(int row, double logMean) {
        double y = DATA.column("count")[row];
        return y * logMean - Math.exp(logMean) - LogGamma.value(y + 1);
    }

    private static double toss(int row, double chance) {
        return Math.log(DATA.column("binary")[row] == 1 ? chance : 1 - chance);
    }

    private static double logistic(double x) {
        return 1 / (1 + Math.exp(-x));
    }

    @Test
    void gammaPoisson() {
        Described regime = new Described(
                p -> 3 * Math.log(1.5) - Math.log(2) + 3 * p[0] - 1.5 * Math.exp(p[0]),
                (row, p) -> poisson(row, p[0] + X[row] / 4),
                p -> new double[] {Math.exp(p[0])});
        check(
                "poisson-change; count ~ 1 + offset(x/4); c0=3; d0=1.5",
                new Enumeration(ROWS, regime, new Enumeration.Axis(-12, 5, 400)),
                "lambda[");
    }

    @Test
    void betaBernoulli() {
        Described regime = new Described(
                p -> Math.log(12 * Math.pow(logistic(p[0]), 2) * Math.pow(logistic(-p[0]), 3)),
                (row, p) -> toss(row, logistic(p[0])),
                p -> new double[] {logistic(p[0])});
        check(
                "binary-change; binary ~ 1; c0=2; d0=3",
                new Enumeration(ROWS, regime, new Enumeration.Axis(-16, 16, 200)),
                "phi[");
    }

    @Test
    void poissonRegression() {
        Described regime = new Described(EnumerationTest::coefficients, (row, p) -> poisson(row, eta(row, p)), p -> p);
        check(
                "poisson-change; count ~ x + offset(x/4)" + NORMAL,
                new Enumeration(ROWS, regime, INTERCEPT, SLOPE),
                "(Intercept)[",
                "x[");
    }

    @Test
    void probit() {
        Described regime = new Described(
                EnumerationTest::coefficients, (row, p) -> toss(row, StandardNormal.cdf(eta(row, p))), p -> p);
        check(
                "probit-change; binary ~ x + offset(x/4)" + NORMAL,
                new Enumeration(ROWS, regime, INTERCEPT, SLOPE),
                "(Intercept)[",
                "x[");
    }

    @Test
    void orderedProbit() {
        UnaryOperator<double[]> report =
                p -> new double[] {p[0], p[1], Math.exp(p[2]), Math.exp(p[2]) + Math.exp(p[3])};
        Described regime = new Described(
                p -> coefficients(p) + normal(p[2], 0.2, 0.5) + normal(p[3], -0.4, 0.25),
                (row, p) -> {
                    double[] cuts = {-99, 0, report.apply(p)[2], report.apply(p)[3], 99};
                    int grade = (int) DATA.column("grade")[row];
                    return Math.log(StandardNormal.cdf(cuts[grade] - eta(row, p))
                            - StandardNormal.cdf(cuts[grade - 1] - eta(row, p)));
                },
                report);
        Enumeration truth = new Enumeration(
                ROWS,
                regime,
                new Enumeration.Axis(-5, 5.6, 29),
                new Enumeration.Axis(-2.7, 2.3, 17),
                new Enumeration.Axis(-2.3, 2.7, 17),
                new Enumeration.Axis(-1.65, 0.85, 13));
        check(
                "ordered-probit-change; grade ~ x + offset(x/4); a0=0.2,-0.4; A0=4,16" + NORMAL,
                truth,
                "(Intercept)[",
                "x[",
                "gamma[2,",
                "gamma[3,");
    }

    private static Enumeration linear(double interceptMean, double shape, double scale, Enumeration.Axis intercept) {
        Described regime = new Described(
                p -> normal(p[0], interceptMean, 1)
                        + normal(p[1], -0.2, 0.5)
                        + shape * (Math.log(scale) - p[2])
                        - LogGamma.value(shape)
                        - scale / Math.exp(p[2]),
                (row, p) -> normal(DATA.column("y")[row], eta(row, p), Math.exp(p[2] / 2)),
                p -> new double[] {p[0], p[1], Math.exp(p[2])});
        return new Enumeration(ROWS, regime, intercept, SLOPE, new Enumeration.Axis(-4, 9, 45));
    }

    @Test
    void linear() {
        check(
                "linear-change; y ~ x + offset(x/4); c0=10; d0=8" + NORMAL,
                linear(0.3, 5, 4, INTERCEPT),
                "(Intercept)[",
                "x[",
                "sigma2[");
    }

    /** Either the intercept leaves its prior or the variance does, so the variance's posterior has two modes. */
    @Test
    void linearUnderAPriorAtOddsWithTheData() {
        check(
                "linear-change; y ~ x + offset(x/4); c0=10; d0=8; b0=10,-0.2; B0=1,4",
                linear(10, 5, 4, new Enumeration.Axis(-4, 16, 101)),
                "(Intercept)[",
                "x[",
                "sigma2[");
    }

    private static void check(String line, Enumeration truth, String... names) {
        checkFixed(line, truth, 2, 1, names);
        checkFixed(line, truth, 2, 2, names);
        checkFixed(line, truth, 0, 1, names);
        checkRange(line, truth, names[0]);
    }

    private static void checkFixed(String line, Enumeration truth, int breaks, int minLength, String... names) {
        Run run = DATA.fit(line + "; time=year; a=1.5; b=0.5; m=" + breaks + "; min-length=" + minLength)
                .minEss(3000)
                .run();
        List<Enumeration.Term> terms = truth.terms(breaks, 1.5, 0.5, minLength);
        assertThat(run.convergence().converged()).isTrue();
        assertEvidence(run.evidence(), Enumeration.evidence(terms));
        for (int j = 0; j <= breaks; j++) {
            for (int q = 0; q < names.length; q++) {
                assertMean(run, names[q] + (j + 1) + "]", truth.parameterMean(terms, j, q));
            }
        }
        for (int index = 1; index <= breaks; index++) {
            int j = index;
            assertMean(run, "break[" + j + "]", Enumeration.mean(terms, path -> 1990 + 2 * path[j]));
            assertMean(run, "stay[" + j + "]", Enumeration.mean(terms, path -> 1 - 1.5 / (2 + path[j] - path[j - 1])));
            assertMean(
                    run,
                    "regime_prob[1996," + j + "]",
                    Enumeration.mean(terms, path -> path[j - 1] <= 3 && 3 < path[j] ? 1 : 0));
        }
    }

    private static void checkRange(String line, Enumeration truth, String first) {
        Run run = DATA.fit(line + "; b=0.5; m=0..3").minEss(3000).run();
        List<List<Enumeration.Term>> terms = IntStream.rangeClosed(0, 3)
                .mapToObj(m -> truth.terms(m, 0.5 * new int[] {9, 4, 3, 2}[m], 0.5, 1))
                .toList();
        double total = terms.stream().mapToDouble(Enumeration::evidence).sum();
        assertEvidence(run.evidence(), total / 4);
        double atGap = 0;
        double last = 0;
        for (int m = 0; m <= 3; m++) {
            double share = Enumeration.evidence(terms.get(m)) / total;
            assertMean(run, "m_prob[" + m + "]", share);
            atGap += share * Enumeration.mean(terms.get(m), path -> Arrays.binarySearch(path, 3) >= 0 ? 1 : 0);
            last += share * truth.parameterMean(terms.get(m), m, 0);
        }
        assertMean(run, "break_prob[4]", atGap);
        assertMean(run, first + "last]", last);
    }

    private static void assertEvidence(Evidence found, double truth) {
        assertThat(found.standardError()).isLessThan(0.005);
        assertThat(found.logMarginalLikelihood())
                .isCloseTo(Math.log(truth), within(4.5 * found.standardError() + 1e-5));
    }

    /** An event that was never drawn has no error of its own, and may have a probability of a few draws. */
    private static void assertMean(Run run, String name, double truth) {
        QuantitySummary found = Series.summary(run, name);
        assertThat(found.mean()).as(name).isCloseTo(truth, within(found.isConstant() ? 2e-3 : 4.5 * found.mcse()));
    }
}
