package io.mcmc.models.latent.ecological;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Figure;
import io.mcmc.api.Illustrated;
import io.mcmc.api.InputException;
import io.mcmc.api.Layer;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.latent.Fits;
import io.mcmc.models.latent.Importance;
import io.mcmc.testkit.Conformance;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EcologyTest {
    private static final String TABLES = "name,r0,r1,c0,c1;A,6,2,5,3;B,0,5,1,4;C,3,4,NA,2;D,2,7,3,6;E,4,4,5,3";
    private static final int[][] COUNTS = {{6, 2, 5}, {0, 5, 1}, {3, 4, -1}, {2, 7, 3}, {4, 4, 5}};
    private static final String PRIORS = " --id name --m0 0.5 --M0 1 --m1 -0.3 --M1 0.7 --a0 6 --b0 2 --a1 8 --b1 4";

    private static double logBinomial(int successes, int trials, double p) {
        double log = successes * Math.log(p) + (trials - successes) * Math.log1p(-p);
        for (int i = 0; i < successes; i++) {
            log += Math.log((trials - i) / (i + 1.0));
        }
        return log;
    }

    private static double likelihood(int[] table, double p0, double p1, boolean exact) {
        if (table[2] < 0) {
            return 1;
        }
        if (exact) {
            double sum = 0;
            for (int y = Math.max(0, table[2] - table[1]); y <= Math.min(table[0], table[2]); y++) {
                sum += Math.exp(logBinomial(y, table[0], p0) + logBinomial(table[2] - y, table[1], p1));
            }
            return sum;
        }
        double variance = table[0] * p0 * (1 - p0) + table[1] * p1 * (1 - p1);
        return Math.exp(-0.5 * Math.pow(table[2] - table[0] * p0 - table[1] * p1, 2) / variance) / Math.sqrt(variance);
    }

    /** The dynamic prior is a random walk, here down a tree, whose variance has a shape larger by a half. */
    private static Importance.Simulator simulator(int[] parents, double[] weights, boolean exact) {
        double[][] priors = {{0.5, 1, 6, 2}, {-0.3, 0.7, 8, 4}};
        boolean dynamic = parents.length > 0;
        return (random, values) -> {
            double[][] p = new double[2][COUNTS.length];
            for (int g = 0; g < 2; g++) {
                double level = priors[g][0] + Math.sqrt(priors[g][1]) * random.nextGaussian();
                double variance = priors[g][3] / 2 / Variates.gamma(random, (priors[g][2] + (dynamic ? 1 : 0)) / 2);
                double[] logits = new double[COUNTS.length];
                for (int t = dynamic ? 1 : 0; t < logits.length; t++) {
                    logits[t] = dynamic
                            ? logits[parents[t]] + Math.sqrt(variance / weights[t]) * random.nextGaussian()
                            : Math.sqrt(variance) * random.nextGaussian();
                }
                double shift = level - (dynamic ? Moments.mean(logits) : 0);
                double expected = 0;
                for (int t = 0; t < logits.length; t++) {
                    p[g][t] = 1 / (1 + Math.exp(-shift - logits[t]));
                    values.put("p" + g + "[" + (char) ('A' + t) + "]", p[g][t]);
                    expected += COUNTS[t][g] * p[g][t];
                }
                values.put("mu" + g, level);
                values.put("sigma2_" + g, variance);
                values.put("p" + g + "_overall", expected / (g == 0 ? 15 : 22));
            }
            return IntStream.range(0, COUNTS.length)
                    .mapToDouble(t -> likelihood(COUNTS[t], p[0][t], p[1][t], exact))
                    .reduce(1, (a, b) -> a * b);
        };
    }

    @Test
    void hierarchicalWithTheExactLikelihood() {
        Importance.assertAgrees(
                Fits.of("ei-hierarchical" + PRIORS, TABLES), simulator(new int[0], new double[0], true));
    }

    @Test
    void dynamicWithTheNormalLikelihood() {
        Importance.assertAgrees(
                Fits.of("ei-dynamic --likelihood normal" + PRIORS, TABLES),
                simulator(new int[] {0, 0, 1, 2, 3}, new double[] {1, 1, 1, 1, 1}, false));
    }

    @Test
    void dynamicOverAWeightedGraph() {
        Fit fit = Fits.of("ei-dynamic" + PRIORS, TABLES)
                .table("weights", Fits.table("from,to,weight;A,B,2;C,A,0.5;B,D,4;B,E,1"));
        Importance.assertAgrees(fit, simulator(new int[] {0, 0, 0, 1, 1}, new double[] {1, 2, 0.5, 4, 1}, true));
    }

    @ParameterizedTest
    @CsvSource({"3,4,0", "3,4,7", "0,9,4", "40,25,31", "900,30,500", "5000,4000,4400"})
    void theExactLikelihoodIsTheWholeSum(int r0, int r1, int c0) {
        double[][] rows = {{r0}, {r1}};
        Convolution convolution = new Convolution(new Margins(List.of("A"), rows, new double[] {c0}, rows));
        double[] logFactorials = new double[r0 + r1 + 1];
        for (int n = 1; n < logFactorials.length; n++) {
            logFactorials[n] = logFactorials[n - 1] + Math.log(n);
        }
        for (double[] theta : new double[][] {{0, 0}, {0.4, -0.6}, {-3, 5}, {900, -2}}) {
            Logits logits = Logits.of(1);
            logits.set(0, 0, theta[0]);
            logits.set(1, 0, theta[1]);
            double[] terms = IntStream.rangeClosed(Math.max(0, c0 - r1), Math.min(r0, c0))
                    .mapToDouble(y -> (y - r0) * theta[0]
                            + (c0 - y - r1) * theta[1]
                            - logFactorials[y]
                            - logFactorials[r0 - y]
                            - logFactorials[c0 - y]
                            - logFactorials[r1 - c0 + y])
                    .toArray();
            double largest = Arrays.stream(terms).max().orElseThrow();
            double expected = largest
                    + Math.log(Arrays.stream(terms)
                            .map(term -> Math.exp(term - largest))
                            .sum())
                    - r0 * Math.log1p(Math.exp(-theta[0]))
                    - r1 * Math.log1p(Math.exp(-theta[1]));
            assertThat(convolution.at(logits, 0)).isCloseTo(expected, within(1e-8));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"ei-hierarchical", "ei-dynamic --likelihood normal"})
    void passesTheTestKit(String command) {
        Conformance.check(Fits.of(command + PRIORS, TABLES)).requirePassed();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ei-hierarchical                     | 1,2,2,1             | at least 2 tables
            ei-hierarchical                     | 1,2,2,1;3,3,4,1     | (line 3): r0 + r1 is 6, but c0 + c1 is 5
            ei-hierarchical                     | 1,2,2,1;-1,3,1,1    | r0 is -1
            ei-hierarchical                     | 1,2,2,1;1,3,1.5,2.5 | c0 is 1.5
            ei-hierarchical                     | 0,0,0,0;1,3,NA,2    | nothing to fit
            ei-hierarchical --id r0             | 1,2,2,1;1,3,2,2     | an id of its own
            ei-hierarchical --M1 0              | 1,2,2,1;1,3,2,2     | --M1 must be above 0
            ei-dynamic --b0 -1                  | 1,2,2,1;1,3,2,2     | --b0 must be above 0
            ei-dynamic --likelihood normal      | 1,2,2,1;1,3,4,0     | Use --likelihood exact
            """)
    void refusesBadTables(String command, String rows, String message) {
        assertThatThrownBy(Fits.of(command, "r0,r1,c0,c1;" + rows)::model)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            A,B,1;B,C,1;D,E,1 | disconnected
            A,B,0             | above 0
            A,F,1             | no table has the label
            A,B,1;B,A,1       | a second time
            A,A,1             | with itself
            """)
    void refusesBadWeights(String rows, String message) {
        Fit fit = Fits.of("ei-dynamic --id name", TABLES).table("weights", Fits.table("from,to,weight;" + rows));
        assertThatThrownBy(fit::model).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void warnsWhenTheRowsShareIsTheSameEverywhere() {
        assertThat(Fits.of("ei-hierarchical", "r0,r1,c0,c1;10,10,5,15;21,20,30,11")
                        .draws(10)
                        .run()
                        .record()
                        .warnings())
                .anyMatch(each -> each.contains("hardly varies"));
    }

    @Test
    void tomographyLinesJoinTheBoundsOfEachTable() {
        Run run = Fits.of("ei-hierarchical" + PRIORS, TABLES).draws(10).run();
        Figure figure =
                ((Illustrated) run.model()).figures(run.draws(), Workers.SERIAL).get(0);
        Layer.Segments lines = (Layer.Segments) figure.panels().get(0).layers().get(0);
        assertThat(lines.x0()).containsExactly(0.5, 0, 0, 0.25);
        assertThat(lines.y0()).containsExactly(1, 0.2, 3 / 7.0, 1);
        assertThat(lines.x1()).containsExactly(5 / 6.0, 1, 1, 1);
        assertThat(lines.y1()).containsExactly(0, 0.2, 1 / 7.0, 0.25);
    }
}
