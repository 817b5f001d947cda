package io.mcmc.models.regression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.Evidence;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.math.distribution.StandardNormal;
import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds each model's means, sds and evidence to a grid over two parameters, with the densities written out plainly. */
class QuadratureTest {
    private static final int NODES = 120;

    private final Data data = Data.ofEveryKind(25);

    private record Axis(String name, double from, double to) {
        double node(int i) {
            return from + (i + 0.5) * (to - from) / NODES;
        }
    }

    private static final Axis INTERCEPT = new Axis("(Intercept)", -4, 6);
    private static final Axis SLOPE = new Axis("x", -4, 8);
    private static final Axis SIGMA = new Axis("sigma", 0, 5);

    private static double normal(double x, double sd) {
        return -0.5 * (x / sd) * (x / sd) - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    private static double logFactorial(double count) {
        return IntStream.rangeClosed(1, (int) count).mapToDouble(Math::log).sum();
    }

    private static void check(Fit fit, Axis first, Axis second, DoubleBinaryOperator logJoint) {
        double mass = 0;
        double[][] moments = new double[2][2];
        for (int i = 0; i < NODES * NODES; i++) {
            double[] point = {first.node(i / NODES), second.node(i % NODES)};
            double density = Math.exp(logJoint.applyAsDouble(point[0], point[1]));
            mass += density;
            for (int a = 0; a < 2; a++) {
                moments[a][0] += density * point[a];
                moments[a][1] += density * point[a] * point[a];
            }
        }
        Run run = fit.minEss(2000).run();
        for (int a = 0; a < 2; a++) {
            QuantitySummary found = run.summary().get((a == 0 ? first : second).name);
            double mean = moments[a][0] / mass;
            assertThat(found.mean()).isCloseTo(mean, within(4 * found.mcse()));
            // Four standard errors of an sd from 2,000 draws with a kurtosis of 6.
            assertThat(found.sd()).isCloseTo(Math.sqrt(moments[a][1] / mass - mean * mean), withinPercentage(10));
        }
        double cell = (first.to - first.from) * (second.to - second.from) / (NODES * NODES);
        Evidence evidence = run.evidence();
        assertThat(evidence.logMarginalLikelihood())
                .isCloseTo(Math.log(mass * cell), within(4 * evidence.standardError() + 0.003));
    }

    private double eta(double intercept, double slope, int row) {
        return intercept + slope * data.at("x", row);
    }

    private double linear(double slope, double sigma) {
        return -sigma + data.sum(row -> normal(data.at("y", row) - eta(0, slope, row), sigma));
    }

    @Test
    void linear() {
        check(
                data.fit("linear", "y ~ x - 1", "b0=-1", "B0=4", "prior=sigma=exponential(1)"),
                SLOPE,
                SIGMA,
                (slope, sigma) -> normal(slope + 1, 0.5) + linear(slope, sigma));
    }

    @Test
    void linearWithABoundedSlopeThatTheDataPressAgainst() {
        check(
                data.fit("linear", "y ~ x - 1", "prior=x=uniform(-1,0.5)", "prior=sigma=exponential(1)"),
                new Axis("x", -1, 0.5),
                SIGMA,
                (slope, sigma) -> -Math.log(1.5) + linear(slope, sigma));
    }

    @Test
    void linearWithAHeavyTailedPrior() {
        check(
                data.fit("linear", "y ~ x - 1", "prior=x=cauchy(0,0.3)", "prior=sigma=exponential(1)"),
                SLOPE,
                SIGMA,
                (slope, sigma) -> -Math.log(0.3 * Math.PI * (1 + slope * slope / 0.09)) + linear(slope, sigma));
    }

    @Test
    void tobit() {
        check(
                data.fit("tobit", "y ~ x - 1", "B0=1", "below=-0.3", "above=1.5", "prior=sigma=exponential(2)"),
                SLOPE,
                SIGMA,
                (slope, sigma) -> normal(slope, 1)
                        + Math.log(2)
                        - 2 * sigma
                        + data.sum(row -> {
                            double y = data.at("y", row);
                            double eta = eta(0, slope, row);
                            return y > -0.3 && y < 1.5
                                    ? normal(y - eta, sigma)
                                    : StandardNormal.logCdf((y < 0 ? -0.3 - eta : eta - 1.5) / sigma);
                        }));
    }

    @Test
    void quantile() {
        check(
                data.fit("quantile", "y ~ x - 1", "B0=1", "tau=0.3", "prior=sigma=exponential(1)"),
                new Axis("x", -1, 3),
                new Axis("sigma", 0, 2),
                (slope, sigma) -> normal(slope, 1)
                        - sigma
                        + data.sum(row -> {
                            double residual = data.at("y", row) - eta(0, slope, row);
                            return Math.log(0.21 / sigma) - residual * (residual < 0 ? -0.7 : 0.3) / sigma;
                        }));
    }

    private double binary(double intercept, double slope, DoubleUnaryOperator link) {
        return normal(intercept, 2)
                + normal(slope, 2)
                + data.sum(row ->
                        Math.log(link.applyAsDouble((2 * data.at("binary", row) - 1) * eta(intercept, slope, row))));
    }

    @Test
    void logit() {
        check(
                data.fit("logit", "binary ~ x", "B0=0.25"),
                INTERCEPT,
                SLOPE,
                (a, b) -> binary(a, b, t -> 1 / (1 + Math.exp(-t))));
    }

    @Test
    void probit() {
        check(
                data.fit("probit", "binary ~ x", "B0=0.25"),
                INTERCEPT,
                SLOPE,
                (a, b) -> binary(a, b, StandardNormal::cdf));
    }

    @Test
    void binomialCountsKeepTheirCoefficients() {
        check(
                data.fit("logit", "cbind(grade, 2 - grade) ~ x", "B0=1"),
                INTERCEPT,
                SLOPE,
                (a, b) -> normal(a, 1)
                        + normal(b, 1)
                        + data.sum(row -> {
                            double grade = data.at("grade", row);
                            return Math.log(grade == 1 ? 2 : 1)
                                    + grade * eta(a, b, row)
                                    - 2 * Math.log1p(Math.exp(eta(a, b, row)));
                        }));
    }

    @Test
    void poissonWithAnOffset() {
        check(
                data.fit("poisson", "count ~ x + offset(x/2)", "B0=1"),
                new Axis("(Intercept)", -1, 2),
                new Axis("x", -1, 2),
                (a, b) -> normal(a, 1)
                        + normal(b, 1)
                        + data.sum(row -> data.at("count", row) * eta(a, b + 0.5, row)
                                - Math.exp(eta(a, b + 0.5, row))
                                - logFactorial(data.at("count", row))));
    }

    @Test
    void negativeBinomial() {
        check(
                data.fit("negative-binomial", "count ~ 1", "B0=1", "e=3", "f=6", "g=2"),
                new Axis("(Intercept)", -1, 3),
                new Axis("rho", 0, 4),
                (a, rho) -> normal(a, 1)
                        + Math.log(168 * 64 * rho * rho / Math.pow(rho + 2, 9))
                        + data.sum(row -> {
                            double count = data.at("count", row);
                            double rising = IntStream.range(0, (int) count)
                                    .mapToDouble(i -> Math.log(rho + i))
                                    .sum();
                            return rising
                                    - logFactorial(count)
                                    + rho * Math.log(rho)
                                    + count * a
                                    - (rho + count) * Math.log(rho + Math.exp(a));
                        }));
    }

    @Test
    void orderedProbit() {
        check(
                data.fit("ordered-probit", "grade ~ 1", "B0=1", "A0=1"),
                new Axis("(Intercept)", -2, 3),
                new Axis("gamma[2]", 0, 3),
                (a, cut) -> normal(a, 1)
                        + normal(Math.log(cut), 1)
                        - Math.log(cut)
                        + data.sum(row -> {
                            double[] below = {0, StandardNormal.cdf(-a), StandardNormal.cdf(cut - a), 1};
                            return Math.log(
                                    below[(int) data.at("grade", row) + 1] - below[(int) data.at("grade", row)]);
                        }));
    }

    @Test
    void multinomialLogit() {
        check(
                data.fit("multinomial-logit", "grade ~ x - 1", "B0=1", "baseline=1"),
                new Axis("x[0]", -5, 4),
                new Axis("x[2]", -4, 5),
                (low, high) -> normal(low, 1)
                        + normal(high, 1)
                        + data.sum(row -> {
                            double[] odds = {Math.exp(eta(0, low, row)), 1, Math.exp(eta(0, high, row))};
                            return Math.log(odds[(int) data.at("grade", row)]
                                    / Arrays.stream(odds).sum());
                        }));
    }
}
