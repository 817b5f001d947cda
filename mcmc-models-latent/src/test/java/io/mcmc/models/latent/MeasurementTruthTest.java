package io.mcmc.models.latent;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.Table;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.sample.Moments;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each sampler, link and kind of constraint against the model written out plainly. */
class MeasurementTruthTest {
    private static final double NA = Double.NaN;
    private static final double[][] VOTES = {{1, 0, 1}, {0, NA, 1}, {1, 0, 0}};

    /** A draw from a prior, which remembers its values and is given no weight if it breaks a sign. */
    private static final class Draw {
        final RandomGenerator random;
        final Map<String, Double> values;
        double weight = 1;

        Draw(RandomGenerator random, Map<String, Double> values) {
            this.random = random;
            this.values = values;
        }

        double put(String name, double value) {
            values.put(name, value);
            return value;
        }

        double normal(String name, double mean, double sd) {
            return put(name, mean + sd * random.nextGaussian());
        }

        double signed(String name, double mean, double sd, int sign) {
            while (sign * normal(name, mean, sd) < 0) {}
            return values.get(name);
        }

        double variance(String name, double a, double b) {
            return put(name, b / 2 / Variates.gamma(random, a / 2));
        }

        void binary(double answer, double chance) {
            weight *= Double.isNaN(answer) ? 1 : answer == 1 ? chance : 1 - chance;
        }

        void measured(double value, double mean, double variance) {
            weight *= Double.isNaN(value)
                    ? 1
                    : Math.exp(-0.5 * (value - mean) * (value - mean) / variance) / Math.sqrt(variance);
        }
    }

    private static void check(String command, double[][] columns, Consumer<Draw> model) {
        Importance.assertAgrees(Fits.of(command, Fits.wide(columns)), (random, values) -> {
            Draw draw = new Draw(random, values);
            model.accept(draw);
            return draw.weight;
        });
    }

    private static double[] standardised(double[] column) {
        double[] seen = Arrays.stream(column).filter(Double::isFinite).toArray();
        return Arrays.stream(column)
                .map(x -> (x - Moments.mean(seen)) / Math.sqrt(Moments.variance(seen)))
                .toArray();
    }

    @Test
    void itemResponseWithFixedAndSignedElements() {
        check(
                "irt --constrain theta[1]=1.5 --constrain alpha[x1]>0 --constrain beta[x2]<0 --t0 0.3 --T0 2 --ab0 0.2,0.5 --AB0 1,2 --prior beta[x3]=normal(1,0.5)",
                VOTES,
                d -> {
                    double sd = Math.sqrt(0.5);
                    double[] theta = {1.5, d.normal("theta[2]", 0.3, sd), d.normal("theta[3]", 0.3, sd)};
                    double[] alpha = {
                        d.signed("alpha[x1]", 0.2, 1, 1), d.normal("alpha[x2]", 0.2, 1), d.normal("alpha[x3]", 0.2, 1)
                    };
                    double[] beta = {
                        d.normal("beta[x1]", 0.5, sd), d.signed("beta[x2]", 0.5, sd, -1), d.normal("beta[x3]", 1, 0.5)
                    };
                    for (int cell = 0; cell < 9; cell++) {
                        d.binary(
                                VOTES[cell / 3][cell % 3],
                                StandardNormal.cdf(beta[cell / 3] * theta[cell % 3] - alpha[cell / 3]));
                    }
                });
    }

    @Test
    void robustItemResponseInTwoDimensionsWithSignsAlone() {
        check(
                "robust-irt --dimensions 2 --constrain theta[1,1]>0 --constrain beta[x1,2]>0 --AB0 1,0.25,1 --k0 0.4 --k1 0.2 --c1 2 --d1 3",
                VOTES,
                d -> {
                    double floor = d.put("delta0", 0.4 * d.random.nextDouble());
                    double gap = d.put("delta1", 0.2 * Variates.beta(d.random, 2, 3));
                    double[] first = {
                        d.signed("theta[1,1]", 0, 1, 1), d.normal("theta[2,1]", 0, 1), d.normal("theta[3,1]", 0, 1)
                    };
                    double[] second = {
                        d.normal("theta[1,2]", 0, 1), d.normal("theta[2,2]", 0, 1), d.normal("theta[3,2]", 0, 1)
                    };
                    for (int j = 0; j < 3; j++) {
                        double alpha = d.normal("alpha[x" + (j + 1) + "]", 0, 1);
                        double one = d.normal("beta[x" + (j + 1) + ",1]", 0, 2);
                        double two = d.signed("beta[x" + (j + 1) + ",2]", 0, 1, j == 0 ? 1 : 0);
                        for (int i = 0; i < 3; i++) {
                            d.binary(
                                    VOTES[j][i],
                                    floor
                                            + (1 - floor - gap)
                                                    / (1 + Math.exp(alpha - one * first[i] - two * second[i])));
                        }
                    }
                });
    }

    /** With few cells missing the scores are integrated out, and with many they are kept. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void twoFactorsWithAZeroAndMissingCells(boolean manyMissing) {
        double[][] columns = {{1, 2, 4, 3}, {5, NA, 9, 8}, {3, 2, manyMissing ? NA : 0, manyMissing ? NA : 2}};
        double[][] x =
                Arrays.stream(columns).map(MeasurementTruthTest::standardised).toArray(double[][]::new);
        String command =
                "factor --factors 2 --constrain lambda[x1,2]=0 --constrain lambda[x1,1]>0 --constrain lambda[x2,2]=0.4 --L0 4 --l0 0,0.1 --a0 8 --b0 8,6,10 --store-scores true";
        assertThat(Fits.of(command, Fits.wide(columns)).draws(10).run().state().sampler())
                .isEqualTo(manyMissing ? "gibbs" : "collapsed-slice");
        check(command, columns, d -> {
            double[] one = {
                d.signed("lambda[x1,1]", 0, 0.5, 1), d.normal("lambda[x2,1]", 0, 0.5), d.normal("lambda[x3,1]", 0, 0.5)
            };
            double[] two = {0, 0.4, d.normal("lambda[x3,2]", 0.1, 0.5)};
            double[] psi = {d.variance("psi[x1]", 8, 8), d.variance("psi[x2]", 8, 6), d.variance("psi[x3]", 8, 10)};
            for (int i = 0; i < 4; i++) {
                double first = d.normal("phi[" + (i + 1) + ",1]", 0, 1);
                double second = d.normal("phi[" + (i + 1) + ",2]", 0, 1);
                for (int j = 0; j < 3; j++) {
                    d.measured(x[j][i], one[j] * first + two[j] * second, psi[j]);
                }
            }
        });
    }

    @Test
    void mixedColumnsInTheirOwnUnitsWithFlatCutpoints() {
        double[][] columns = {{10, 20, 30, 40}, {-1, 1, NA, 2.5}};
        check(
                "mixed-factor --ordinal x1 --std-mean false --std-var false --constrain lambda[x2,1]>0 --constrain intercept[x2]>0 --l0 0.8,0 --L0 2,2 --a0 6 --b0 20",
                columns,
                d -> {
                    double[] gaps = {Variates.gamma(d.random, 2) / 2, Variates.gamma(d.random, 2) / 2};
                    d.weight = Math.exp(2 * (gaps[0] + gaps[1])) / (gaps[0] * gaps[1]);
                    double sd = Math.sqrt(0.5);
                    double[] cuts = {-99, 0, d.put("gamma[x1,2]", gaps[0]), d.put("gamma[x1,3]", gaps[0] + gaps[1]), 99
                    };
                    double[] intercepts = {d.normal("intercept[x1]", 0.8, sd), d.signed("intercept[x2]", 0.8, sd, 1)};
                    double[] lambda = {d.normal("lambda[x1,1]", 0, sd), d.signed("lambda[x2,1]", 0, sd, 1)};
                    double psi = d.variance("psi[x2]", 6, 20);
                    for (int i = 0; i < 4; i++) {
                        double score = d.random.nextGaussian();
                        double eta = intercepts[0] + lambda[0] * score;
                        int level = (int) columns[0][i] / 10;
                        d.weight *= StandardNormal.cdf(cuts[level] - eta) - StandardNormal.cdf(cuts[level - 1] - eta);
                        d.measured(columns[1][i], intercepts[1] + lambda[1] * score, psi);
                    }
                });
    }

    @Test
    void itemResponseIsCalibrated() {
        Calibration.check(
                        random -> {
                            Draw d = new Draw(random, new HashMap<>());
                            double[] theta = IntStream.rangeClosed(1, 10)
                                    .mapToDouble(i -> d.signed("theta[" + i + "]", 0, 1, i == 1 ? 1 : 0))
                                    .toArray();
                            double[][] answers = new double[6][];
                            for (int j = 0; j < answers.length; j++) {
                                double alpha = d.normal("alpha[x" + (j + 1) + "]", 0, 2);
                                double beta = d.normal("beta[x" + (j + 1) + "]", 0, 2);
                                answers[j] = Arrays.stream(theta)
                                        .map(ability -> beta * ability - alpha + random.nextGaussian() > 0 ? 1 : 0)
                                        .toArray();
                            }
                            return new Calibration.Trial(
                                    Fits.of(
                                            "irt --constrain theta[1]>0 --drop-constant-items false",
                                            Fits.wide(answers)),
                                    d.values);
                        },
                        100)
                .requirePassed();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "irt",
                "irt --dimensions 2 --constrain theta[1,1]=1",
                "robust-irt --k0 0 --constrain beta[x1]>0",
                "factor --factors 2 --store-scores true",
                "factor --constrain phi[2,1]<0",
                "ordinal-factor",
                "mixed-factor --ordinal x1,x2"
            })
    void passesTheTestKit(String command) {
        Table data = Fits.simulated(20, 5, 3, command.contains("irt") ? x -> x > 0 ? 1 : 0 : x -> Math.rint(x / 2));
        Conformance.check(Fits.of(command, data)).requirePassed();
    }
}
