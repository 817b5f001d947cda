package io.mcmc.sampling;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.Kernel;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Target;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.sampling.independence.LogWeights;
import io.mcmc.sampling.move.AdaptiveRandomWalk;
import io.mcmc.sampling.move.RandomWalk;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SamplersTest {
    private static Sampler sampler(String name, Target target) {
        SamplingContext context = Chains.context(1);
        Options none = Options.of(List.of(), Map.of());
        return switch (name) {
            case "default" -> Samplers.choose(target, context);
            case "adaptive-random-walk" -> Samplers.withProposal(new AdaptiveRandomWalk(), none, target, context);
            case "random-walk" -> Samplers.withProposal(new RandomWalk(), none, target, context);
            default -> Samplers.named(name, target, context);
        };
    }

    private static Chains run(String name, Target target, int length) {
        return Chains.run(target, sampler(name, target), length);
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "independence", "nuts", "nuts-diagonal", "slice", "adaptive-random-walk"})
    void everySamplerGivesTheMomentsOfABoundedTarget(String name) {
        Chains chains = run(name, new Targets.Sloped(Targets.bounded(), false), name.endsWith("walk") ? 20_000 : 8000);
        chains.assertMean(v -> v[0], 2.0 / 7, 0.004);
        chains.assertMean(v -> v[0] * v[0], 3.0 / 28, 0.003);
        chains.assertMean(v -> v[1], -2, 0.04);
        chains.assertMean(v -> Math.pow(v[2] - 1020, 2), 225, 8);
        assertThat(chains.faults()).isEmpty();
    }

    @Test
    void theFixedRandomWalkAcceptsAsTheoryHasIt() {
        Chains chains = run("random-walk", Targets.real(1, v -> -v[0] * v[0] / 2), 20_000);
        chains.assertMean(v -> v[0] * v[0], 1, 0.03);
        assertThat(chains.kernels().get(0).statistics().get("acceptance"))
                .isCloseTo(2 / Math.PI * Math.atan(2), within(0.015));
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aBananaKeepsItsTailsAndItsIntegral(boolean withGradient) {
        Target target = withGradient ? new Targets.Sloped(Targets.banana(), false) : Targets.banana();
        Chains chains = run("default", target, 10_000);
        chains.assertMean(v -> v[1], 2, 0.03);
        chains.assertMean(v -> v[0] > 3.5 ? 1 : 0, StandardNormal.cdf(-2.5), 0.001);
        Evidence evidence = MarginalLikelihood.of(target, chains.asDraws(), Chains.context(2));
        assertThat(evidence.standardError()).isLessThan(0.01);
        assertThat(evidence.logMarginalLikelihood()).isCloseTo(0, within(4.5 * evidence.standardError()));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3, 15})
    void distantModesGetTheirWeights(int dimension) {
        Chains chains = run("default", Targets.twoModes(dimension), 3000);
        chains.assertMean(v -> v[0] > 15 ? 1 : 0, 0.3, 0.01);
        assertThat(chains.faults()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"nuts", "slice", "random-walk"})
    void aLocalSamplerOwnsUpToModesThatItCannotCross(String name) {
        assertThat(run(name, new Targets.Sloped(Targets.twoModes(3), false), 10).faults())
                .hasSize(4)
                .allMatch(fault -> fault.contains("2 separate modes"));
    }

    /** Each coordinate is the log of a gamma variable of shape 8, less its mode and over its width there. */
    @Test
    void splitHmcFindsTheMomentsOfManySkewedCoordinates() {
        double width = Math.sqrt(1.0 / 8);
        DoubleUnaryOperator ratio = z -> Math.exp(width * z);
        Target target = new Targets.Sloped(
                Targets.real(
                        30,
                        v -> Arrays.stream(v)
                                .map(z -> 8 * (width * z - ratio.applyAsDouble(z)))
                                .sum()),
                true);
        Chains chains = Chains.run(target, Samplers.standardised(Samplers.coordinates(target)), 1500);
        chains.assertMean(v -> Arrays.stream(v).map(ratio).average().orElseThrow(), 1, 0.003);
        chains.assertMean(
                v -> Arrays.stream(v)
                        .map(z -> Math.pow(ratio.applyAsDouble(z) - 1, 2))
                        .average()
                        .orElseThrow(),
                1.0 / 8,
                0.002);
        assertThat(chains.faults()).isEmpty();
    }

    @Test
    void oneLongTailAmongManyShortOnesIsCovered() {
        Target target = new Targets.Sloped(Targets.oneLongTail(25), true);
        Sampler sampler = sampler("default", target);
        assertThat(sampler.name()).isEqualTo("independence");
        Chains chains = Chains.run(target, sampler, 25_000);
        chains.assertMean(v -> v[0] < -6 ? 1 : 0, -Math.expm1(-Math.exp(-6)), 0.0008);
        chains.assertMean(v -> Math.pow(v[0] + 0.5772156649, 2), Math.PI * Math.PI / 6, 0.05);
    }

    @Test
    void poorWeightsHandOverToHamiltonianSamplers() {
        Target skewed =
                Targets.real(40, v -> Arrays.stream(v).map(x -> x - Math.exp(x)).sum());
        Target target = new Targets.Sloped(skewed, true);
        Sampler chosen = sampler("default", target);
        assertThat(chosen.name()).isEqualTo("split-hmc");
        assertThat(chosen.fallback().orElseThrow().name()).isEqualTo("nuts");
        Chains.run(target, chosen, 2000)
                .assertMean(
                        v -> Arrays.stream(v)
                                .map(x -> Math.pow(x + 0.5772156649, 2))
                                .average()
                                .orElseThrow(),
                        Math.PI * Math.PI / 6,
                        0.03);
        assertThat(run("independence", target, 1000).faults()).isNotEmpty();
    }

    /** Too many coordinates for a dense metric, whose mean is 30 times as free as a diagonal metric takes it to be. */
    @Test
    void aLongDirectionAmongManyIsStretchedAndRestored() throws IOException {
        int dimension = 410;
        Target target = Targets.Exact.of(dimension, (v, gradient) -> {
            double shared = Arrays.stream(v).sum() / dimension * (1 - 1.0 / 900);
            Arrays.setAll(gradient, i -> shared - v[i]);
            return Matrices.dot(v, gradient) / 2;
        });
        Sampler sampler = sampler("nuts", target);
        Chains chains = Chains.run(target, sampler, 400);
        chains.assertMean(v -> Math.pow(Arrays.stream(v).sum(), 2) / dimension / 900, 1, 0.12);
        chains.assertMean(v -> Math.pow(v[0] - v[1], 2), 2, 0.2);
        assertThat(chains.kernels().get(0).statistics().get("metric_rank")).isBetween(1.0, 3.0);
        assertRestores(sampler, sampler, dimension, 20);
    }

    @Test
    void scalesFarFromOneNeedNoTuning() {
        Target target = Targets.real(2, v -> Targets.normal(v[0], 3e6, 1e5) + Targets.normal(v[1], v[0] / 1e9, 1e-5));
        Chains chains = run("default", target, 2000);
        chains.assertMean(v -> Math.pow((v[0] - 3e6) / 1e5, 2), 1, 0.03);
        chains.assertMean(v -> Math.pow((v[1] - v[0] / 1e9) / 1e-5, 2), 1, 0.03);
    }

    @ParameterizedTest
    @CsvSource({"default, 0", "default, -1", "slice, -2", "random-walk, -1"})
    void anImproperDensityIsRefused(String name, double power) {
        Target target = new Targets.Plain(List.of(Quantity.positive("s")), v -> power * Math.log(v[0]));
        assertThatThrownBy(() -> sampler(name, target)).hasMessageContaining("improper");
    }

    @Test
    void drawsThatNeverMetAPlateauGiveNoEvidence() {
        Chains chains = run("default", Targets.real(1, v -> -v[0] * v[0] / 2), 200);
        Target plateau = Targets.real(1, v -> Math.log(Math.exp(-v[0] * v[0] / 2) + 1e-30));
        assertThatThrownBy(() -> MarginalLikelihood.of(plateau, chains.asDraws(), Chains.context(2)))
                .hasMessageContaining("improper");
    }

    @ParameterizedTest
    @CsvSource({"4, 4, 50", "6, 3, 1e4", "10, 10, 6"})
    void aSlabAboutASpikeGetsItsWeight(int dimension, int widened, double width) {
        Target target = Targets.real(dimension, v -> {
            double[] parts = {Math.log(0.7), Math.log(0.3)};
            for (int i = 0; i < dimension; i++) {
                parts[0] += Targets.normal(v[i], 0, 1);
                parts[1] += Targets.normal(v[i], 0, i < widened ? width : 1);
            }
            return LogWeights.total(parts);
        });
        run("default", target, 2000).assertMean(v -> Matrices.dot(v, v) > 45 ? 1 : 0, 0.3, 0.01);
    }

    @Test
    void aChainWarmsUpAgainInTheModeOfItsLastDraw() {
        Sampler sampler = sampler("slice", Targets.twoModes(1));
        for (int chain = 0; chain < 6; chain++) {
            Kernel kernel = sampler.newKernel(RandomStream.of(3, chain));
            double[] draw = {30};
            kernel.warmUpFrom(draw, OptionalInt.of(20));
            kernel.next(draw);
            assertThat(draw[0]).isCloseTo(30, within(1.0));
        }
    }

    @Test
    void anInterruptedThreadStopsItsWarmUp() {
        Kernel kernel = sampler("slice", Targets.banana()).newKernel(RandomStream.of(3, 1));
        Thread.currentThread().interrupt();
        try {
            assertThatThrownBy(() -> kernel.warmUp(OptionalInt.empty())).isInstanceOf(CancellationException.class);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"default", "independence", "nuts", "slice", "adaptive-random-walk"})
    void aRestoredKernelGoesOnWithTheSameDraws(String name) throws IOException {
        Target target = new Targets.Sloped(Targets.bounded(), false);
        assertRestores(sampler(name, target), sampler(name, target), 3, 300);
    }

    private static void assertRestores(Sampler first, Sampler second, int dimension, int length) throws IOException {
        RandomStream random = RandomStream.of(3, 1);
        Kernel kernel = first.newKernel(random);
        kernel.warmUp(OptionalInt.empty());
        double[] draw = new double[dimension];
        IntStream.range(0, 37).forEach(i -> kernel.next(draw));
        ByteArrayOutputStream saved = new ByteArrayOutputStream();
        kernel.save(new DataOutputStream(saved));
        RandomStream twinRandom = RandomStream.of(0, 0);
        twinRandom.restore(random.state());
        Kernel twin = second.newKernel(twinRandom);
        twin.restore(new DataInputStream(new ByteArrayInputStream(saved.toByteArray())));
        double[] twinDraw = new double[dimension];
        for (int i = 0; i < length; i++) {
            kernel.next(draw);
            twin.next(twinDraw);
            assertThat(twinDraw).isEqualTo(draw);
        }
        assertThat(twin.statistics()).isEqualTo(kernel.statistics());
    }
}
