package io.mcmc.math.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.math.graph.Graph;
import io.mcmc.math.graph.Optimisation;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Set;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds generated code to the interpreter, and gradients to finite differences, on random graphs. */
class CompilerTest {
    private static final int GRAPHS = Integer.getInteger("graphs", 25);
    private static final double[] NO_OUTPUT = {};

    private static double[] point(long seed) {
        return new SplittableRandom(seed)
                .doubles(RandomGraph.DIMENSION, -1.5, 1.5)
                .toArray();
    }

    private static void assertAgrees(long seed, Graph graph, Program value, Program gradient) {
        Program oracle = Compiler.interpreted(graph);
        double[] slopes = new double[RandomGraph.DIMENSION];
        // What an earlier evaluation left behind must not matter.
        gradient.run(point(-seed), slopes);
        value.run(point(-seed), NO_OUTPUT);

        double[] point = point(seed);
        double expected = oracle.run(point, NO_OUTPUT);
        double size = 100 + Math.abs(expected);
        assertThat(value.run(point, NO_OUTPUT)).as("value of %d", seed).isCloseTo(expected, within(1e-11 * size));
        assertThat(gradient.run(point, slopes))
                .as("value with gradient of %d", seed)
                .isCloseTo(expected, within(1e-11 * size));
        for (int i = 0; i < point.length; i++) {
            double error = Double.POSITIVE_INFINITY;
            // A step that crosses a branch's edge, or is too long for a sensitive recurrence, is followed by a shorter
            // one.
            for (double step : new double[] {1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10, 1e-11}) {
                double[] above = point.clone();
                double[] below = point.clone();
                above[i] += step;
                below[i] -= step;
                double difference = (oracle.run(above, NO_OUTPUT) - oracle.run(below, NO_OUTPUT)) / (2 * step);
                error = Math.min(error, Math.abs(difference - slopes[i]));
                if (error < 1e-7 * size) {
                    break;
                }
            }
            assertThat(error)
                    .as("slope %d of %d in %s", i, seed, Arrays.toString(slopes))
                    .isLessThan(1e-6 * (size + Math.abs(slopes[i])));
        }
    }

    private static void assertAgree(long firstSeed, Set<Optimisation> optimisations) {
        for (long seed = firstSeed; seed < firstSeed + GRAPHS; seed++) {
            Graph graph = RandomGraph.of(seed);
            Compiler compiler = new Compiler(graph, optimisations);
            assertAgrees(seed, graph, compiler.value(), compiler.gradient());
        }
    }

    @Test
    void withNoPassAndWithAll() {
        assertAgree(1, EnumSet.noneOf(Optimisation.class));
        assertAgree(1, EnumSet.allOf(Optimisation.class));
    }

    @ParameterizedTest
    @EnumSource(Optimisation.class)
    void withEachPassAloneAndWithoutIt(Optimisation pass) {
        assertAgree(10_000L * (1 + pass.name().length()), EnumSet.of(pass));
        assertAgree(20_000L * (1 + pass.name().charAt(1)), EnumSet.complementOf(EnumSet.of(pass)));
    }

    @Test
    void inTheInterpreterAndCutIntoTinyMethods() {
        for (int seed = 500_000; seed < 500_000 + GRAPHS; seed++) {
            Graph graph = RandomGraph.of(seed);
            Graph gradient = new Expansion(Reverse.of(graph, Set.of(Optimisation.FUSION)), Set.of()).rewrite();
            Code cut = Bytecode.load(Bytecode.write(gradient, 3 + seed % 40).orElseThrow());
            assertAgrees(seed, graph, Compiler.interpreted(graph), new Program(gradient, cut, true));
            assertAgrees(seed, graph, Compiler.interpreted(graph), Compiler.interpreted(gradient));
        }
    }
}
