package io.mcmc.models.latent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Moments;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Posteriors with several modes. Most of the data are made symmetric, which gives the modes' weights exactly. */
class ModesTest {
    private static final int WIDTH = 3;

    /** Blocks with a factor each, and every row repeated with its blocks in each cyclic order. */
    private static double[][] cyclic(int rows, int blocks, DoubleUnaryOperator observe) {
        RandomGenerator random = RandomStream.of(3, 0);
        int columns = blocks * WIDTH;
        double[][] values = new double[columns][rows * blocks];
        for (int i = 0; i < rows; i++) {
            double score = 0;
            for (int j = 0; j < columns; j++) {
                score = j % WIDTH == 0 ? random.nextGaussian() : score;
                double value = observe.applyAsDouble(2 * score + random.nextGaussian());
                for (int shift = 0; shift < blocks; shift++) {
                    values[(j + shift * WIDTH) % columns][i * blocks + shift] = value;
                }
            }
        }
        return values;
    }

    private static double[] draws(Run run, String name) {
        return Chains.pooled(run.draws()
                .values(run.draws().quantities().stream()
                        .map(quantity -> quantity.name())
                        .toList()
                        .indexOf(name)));
    }

    /** A column's sum of squared loadings in each draw. */
    private static double[] squares(Run run, int column) {
        double[] sums = new double[run.summary().draws()];
        run.draws().quantities().stream()
                .filter(quantity -> quantity.name().matches("(lambda|beta)\\[x" + column + "[],].*"))
                .map(quantity -> draws(run, quantity.name()))
                .forEach(values -> Arrays.setAll(sums, d -> sums[d] + values[d] * values[d]));
        return sums;
    }

    /** For each draw, 1 if the first block is the one that the factors explain least. */
    private static double[] leavesOutFirst(Run run, int blocks) {
        double[][] sums = new double[blocks][run.summary().draws()];
        for (int j = 0; j < blocks * WIDTH; j++) {
            double[] sum = sums[j / WIDTH];
            double[] own = squares(run, j + 1);
            Arrays.setAll(sum, d -> sum[d] + own[d]);
        }
        return IntStream.range(0, sums[0].length)
                .mapToDouble(d -> Arrays.stream(sums).allMatch(sum -> sum[d] >= sums[0][d]) ? 1 : 0)
                .toArray();
    }

    private static Run converged(Fit fit) {
        Run run = fit.run();
        assertThat(run.convergence().converged()).isTrue();
        return run;
    }

    /** Four and a half standard errors of a share, at the default of 1000 effective draws. */
    private static double error(double share) {
        return 4.5 * Math.sqrt(share * (1 - share) / 1000);
    }

    @ParameterizedTest
    @CsvSource({
        "factor, 2, 0, 1, lambda[x1;1]",
        "factor --factors 2, 3, 0, 1, lambda[x1;1] lambda[x1;2]",
        "ordinal-factor, 2, 3, 1, lambda[x1;1]",
        "irt, 2, 2, 0.25, beta[x1]"
    })
    void givesRivalBlocksTheirWeights(String model, int blocks, int levels, double precision, String tilted) {
        Table data = Fits.wide(cyclic(
                levels == 2 ? 35 : 20,
                blocks,
                x -> levels == 0 ? x : (x > -0.7 ? 1 : 0) + (levels > 2 && x > 1 ? 1 : 0)));
        Run even = converged(Fits.of(model, data).seed(1));
        double[] leftOut = leavesOutFirst(even, blocks);
        assertThat(Moments.mean(leftOut)).isCloseTo(1.0 / blocks, within(error(1.0 / blocks)));

        // A tighter prior on one column reweighs each mode by its mean ratio of the priors.
        double tighter = (levels == 3 ? 2 : 4) * precision;
        double[] squares = squares(even, 1);
        double[] ratios = new double[2];
        for (int side = 0; side < 2; side++) {
            int wanted = side;
            ratios[side] = IntStream.range(0, squares.length)
                    .filter(d -> leftOut[d] == wanted)
                    .mapToDouble(d -> Math.exp((precision - tighter) * squares[d] / 2))
                    .average()
                    .orElseThrow();
        }
        double expected = ratios[1] / (ratios[1] + (blocks - 1) * ratios[0]);
        Fit fit = Fits.of(model, data).seed(2);
        for (String name : tilted.replace(';', ',').split(" ", -1)) {
            fit = fit.option("prior", name + "=normal(0," + 1 / Math.sqrt(tighter) + ")");
        }
        assertThat(expected).isGreaterThan(1.0 / blocks + 0.09);
        assertThat(Moments.mean(leavesOutFirst(converged(fit), blocks))).isCloseTo(expected, within(error(expected)));
    }

    @Test
    void prefersATightPairToTheLeadingComponent() {
        RandomGenerator random = RandomStream.of(4, 0);
        double[][] values = new double[8][200];
        for (int i = 0; i < 200; i++) {
            double[] scores = {random.nextGaussian(), 6 * random.nextGaussian()};
            for (int j = 0; j < values.length; j++) {
                values[j][i] = scores[j < 6 ? 0 : 1] + random.nextGaussian();
            }
        }
        // The pair gains 1.46 in log likelihood from each subject, and the other six 1.11.
        Run run = converged(Fits.of("factor", Fits.wide(values)).seed(1));
        assertThat(run.summary().get("lambda[x8,1]").mean()).isGreaterThan(0.9);
    }

    @Test
    void sharesTheMassBetweenAnchorsThatContradictEachOther() {
        double[][] values = cyclic(40, 1, x -> x);
        double[][] table = new double[3][80];
        for (int i = 0; i < 40; i++) {
            for (int swap = 0; swap < 2; swap++) {
                table[0][2 * i + swap] = values[swap][i];
                table[1][2 * i + swap] = -values[1 - swap][i];
                table[2][2 * i + swap] = values[2][i];
            }
        }
        Run run = converged(Fits.of("factor --constrain lambda[x1,1]>0 --constrain lambda[x2,1]>0", Fits.wide(table))
                .seed(1));
        assertThat(shareAboveZero(draws(run, "lambda[x3,1]"))).isCloseTo(0.5, within(error(0.5)));
    }

    private static double shareAboveZero(double[] values) {
        return Arrays.stream(values).filter(value -> value > 0).count() / (double) values.length;
    }

    /** Two chambers of eight with twelve bills each, followed by some further rows. */
    private static String chambers(String more) {
        RandomGenerator random = RandomStream.of(6, 0);
        StringBuilder text = new StringBuilder("who,bill,vote;");
        for (String chamber : new String[] {"a", "b"}) {
            for (int cell = 0; cell < 8 * 12; cell++) {
                int vote = cell % 8 - 3.5 + 1.5 * random.nextGaussian() > 0 ? 1 : 0;
                text.append(chamber + cell % 8 + "," + chamber + "-" + cell / 8 + "," + vote + ";");
            }
        }
        return text + more;
    }

    private static Fit votes(String options, String more) {
        return Fits.of("irt --id who --item-column bill --response vote" + options, chambers(more))
                .seed(1);
    }

    @Test
    void refusesSeparateBlocksUnlessEachIsAnchored() {
        String anchor = " --constrain theta[a7]>0";
        assertThatThrownBy(() -> votes(anchor, "").run())
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("2 blocks", "(anchored)", "b0", "b-0", "(no anchor)");
        assertThatThrownBy(() -> votes(anchor + " --drop-constant-items false", "a0,all,1;b0,all,1;")
                        .run())
                .hasMessageContaining("2 blocks");
        Run run = converged(votes(anchor + " --constrain theta[b7]<0", ""));
        assertThat(shareAboveZero(draws(run, "theta[a0]"))).isLessThan(0.01);
        assertThat(shareAboveZero(draws(run, "theta[b0]"))).isGreaterThan(0.99);
    }

    @Test
    void aBridgeThatSaysNothingLeavesBothSignsEqual() {
        // The only member of both chambers has a score of 0, and so votes alike whichever way they face.
        Run run = converged(
                votes(" --constrain theta[a7]>0 --constrain theta[both]=0", "both,a-0,1;both,b-0,0;both,b-1,1;"));
        assertThat(shareAboveZero(draws(run, "theta[a0]"))).isLessThan(0.01);
        assertThat(shareAboveZero(draws(run, "theta[b0]"))).isCloseTo(0.5, within(error(0.5)));
    }

    @Test
    void seedsAgreeOnASignAndAnOrderThatTheDataLeaveTied() {
        double[][] opposed = cyclic(40, 2, x -> x);
        for (int j = 0; j < WIDTH; j++) {
            double[] own = opposed[j];
            double[] other = opposed[j + WIDTH];
            opposed[j] = IntStream.range(0, 80)
                    .mapToDouble(i -> 2 * own[i] + other[i])
                    .toArray();
            opposed[j + WIDTH] = IntStream.range(0, 80)
                    .mapToDouble(i -> -2 * other[i] - own[i])
                    .toArray();
        }
        for (int factors = 1; factors <= 2; factors++) {
            Fit fit = Fits.of("factor --factors " + factors, Fits.wide(opposed)).draws(200);
            double[] means = IntStream.rangeClosed(1, 6)
                    .mapToDouble(seed -> fit.copy()
                            .seed(seed)
                            .run()
                            .summary()
                            .get("lambda[x1,1]")
                            .mean())
                    .toArray();
            // Another sign or order would move it by 0.4 or more.
            assertThat(Moments.sd(means)).isLessThan(0.05);
        }
    }

    @Test
    void originsAndUnitsChangeNothing() {
        double[][] values = cyclic(30, 1, x -> x);
        String model = "mixed-factor --ordinal x1 --std-mean false --std-var false";
        values[0] = Arrays.stream(values[0]).map(Math::signum).toArray();
        Run plain = Fits.of(model, Fits.wide(values)).seed(1).run();
        Arrays.setAll(
                values, j -> Arrays.stream(values[j]).map(x -> 2000 + 1000 * x).toArray());
        Run moved = Fits.of(model, Fits.wide(values)).seed(1).run();
        for (String name : new String[] {"intercept[x2]", "lambda[x2,1]"}) {
            assertThat((moved.summary().get(name).mean() - (name.startsWith("i") ? 2000 : 0)) / 1000)
                    .isCloseTo(
                            plain.summary().get(name).mean(),
                            within(6.5 * plain.summary().get(name).mcse()));
        }
    }

    @Test
    void jumpsRepeatWhateverTheThreads() {
        Table data = Fits.wide(cyclic(20, 2, x -> x));
        Run[] runs = IntStream.of(1, 3)
                .mapToObj(threads -> Mcmc.create()
                        .withThreads(threads)
                        .fit("factor")
                        .data(data)
                        .seed(1)
                        .draws(50)
                        .run())
                .toArray(Run[]::new);
        assertThat(runs[0].state().sampler()).endsWith("+jumps");
        assertThat(runs[1].draws().values(0)).isDeepEqualTo(runs[0].draws().values(0));
    }
}
