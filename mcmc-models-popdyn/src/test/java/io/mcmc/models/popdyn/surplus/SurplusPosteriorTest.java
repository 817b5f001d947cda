package io.mcmc.models.popdyn.surplus;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.Kernel;
import io.mcmc.api.Model;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Moments;
import io.mcmc.models.popdyn.Fits;
import io.mcmc.models.popdyn.common.Years;
import io.mcmc.sampling.geometry.RunningMoments;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares the sampler with simulation from the model's definition, which shares no code with it. */
class SurplusPosteriorTest {
    private static final double[] CATCHES = {8, 14, 20, 22, 20, 16};
    private static final String PRIORS = "--index a,b --index-se none,se --prior r=lognormal(-1,0.3)"
            + " --prior K=lognormal(4.5,0.3) --prior psi=uniform(0.7,1.1) --prior q[a]=lognormal(-2,0.2)"
            + " --prior q[b]=uniform(0.8,1.1) --prior sigma_obs=uniform(0.1,0.3) --obs-error shared";
    private static final String PROCESS = " --shape estimate --prior sigma_proc=uniform(0.02,0.2)";
    private static final double KNOWN_SE = 0.1;

    /** A draw from the prior, by name; empty if the catches were not there to take. */
    private static Map<String, Double> prior(RandomGenerator random, boolean processError) {
        double r = Math.exp(random.nextGaussian(-1, 0.3));
        double k = Math.exp(random.nextGaussian(4.5, 0.3));
        double m = processError ? Math.exp(random.nextGaussian(0.4, 0.4)) : 1;
        double sd = processError ? random.nextDouble(0.02, 0.2) : 0;
        double biomass = k * random.nextDouble(0.7, 1.1) * Math.exp(sd * random.nextGaussian());
        Map<String, Double> truth = new HashMap<>(Map.of(
                "r",
                r,
                "K",
                k,
                "q[a]",
                Math.exp(random.nextGaussian(-2, 0.2)),
                "q[b]",
                random.nextDouble(0.8, 1.1),
                "sigma_obs",
                random.nextDouble(0.1, 0.3)));
        if (processError) {
            truth.putAll(Map.of("m", m, "sigma_proc", sd));
        }
        for (int t = 0; t < CATCHES.length; t++) {
            truth.put("B[" + t + "]", biomass);
            double growth = m == 1 ? -Math.log(biomass / k) : (1 - Math.pow(biomass / k, m - 1)) / (m - 1);
            biomass = (biomass + r * biomass * growth - CATCHES[t]) * Math.exp(sd * random.nextGaussian());
            if (biomass <= 0) {
                return Map.of();
            }
        }
        return truth;
    }

    private static double of(Map<String, Double> truth, String name) {
        return Objects.requireNonNull(truth.get(name));
    }

    private static double expected(Map<String, Double> truth, int index, int t) {
        return of(truth, index == 0 ? "q[a]" : "q[b]") * of(truth, "B[" + t + "]");
    }

    private static double sd(Map<String, Double> truth, int index) {
        return Math.hypot(of(truth, "sigma_obs"), index * KNOWN_SE);
    }

    private static Fit fit(double[][] indices, String options) {
        double[] errors = new double[CATCHES.length];
        Arrays.fill(errors, KNOWN_SE);
        Table table = Tables.builder()
                .numbers("year", Years.axis(0, CATCHES.length))
                .numbers("catch", CATCHES)
                .numbers("a", indices[0])
                .numbers("b", indices[1])
                .numbers("se", errors)
                .build();
        return Fits.of("surplus-production", table, PRIORS + options);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void matchesImportanceSamplingFromThePrior(boolean processError) {
        double na = Double.NaN;
        double[][] indices = {{11, na, 10, 7, na, 4}, {na, 80, na, na, 45, na}};
        RandomGenerator random = RandomStream.of(1, 0);
        int count = 150_000;
        List<String> names = List.of("r", "K", "q[a]", "q[b]", "sigma_obs", "B[5]");
        RunningMoments moments = new RunningMoments(names.size(), false);
        double squares = 0;
        for (int i = 0; i < count; i++) {
            Map<String, Double> truth = prior(random, processError);
            double weight = truth.isEmpty() ? 0 : likelihood(indices, truth);
            if (weight > 0) {
                moments.add(names.stream().mapToDouble(name -> of(truth, name)).toArray(), weight);
                squares += weight * weight;
            }
        }
        double relativeError = Math.sqrt(squares) / moments.weight();
        Run run = fit(indices, processError ? PROCESS : " --shape fox --process-error none")
                .minEss(4000)
                .run();
        for (int i = 0; i < names.size(); i++) {
            Fits.assertMean(run, names.get(i), moments.mean()[i], Math.sqrt(moments.variance(i)) * relativeError);
        }
        Evidence evidence = run.evidence();
        assertThat(evidence.logMarginalLikelihood())
                .isCloseTo(
                        Math.log(moments.weight() / count),
                        within(4 * Math.hypot(relativeError, evidence.standardError())));
    }

    private static double likelihood(double[][] indices, Map<String, Double> truth) {
        double density = 1;
        for (int j = 0; j < indices.length; j++) {
            for (int t = 0; t < CATCHES.length; t++) {
                if (!Double.isNaN(indices[j][t])) {
                    double z = Math.log(indices[j][t] / expected(truth, j, t)) / sd(truth, j);
                    density *= Math.exp(-z * z / 2) / (Math.sqrt(2 * Math.PI) * sd(truth, j) * indices[j][t]);
                }
            }
        }
        return density;
    }

    private static Calibration.Trial trial(RandomGenerator random) {
        Map<String, Double> truth = prior(random, true);
        while (truth.isEmpty()) {
            truth = prior(random, true);
        }
        double[][] indices = new double[2][CATCHES.length];
        for (int j = 0; j < indices.length; j++) {
            for (int t = 0; t < CATCHES.length; t++) {
                indices[j][t] = expected(truth, j, t) * Math.exp(sd(truth, j) * random.nextGaussian());
            }
        }
        return new Calibration.Trial(fit(indices, PROCESS), truth);
    }

    @Test
    void theFallbackWithItsLocalMovesAgrees() {
        Fit fit = trial(RandomStream.of(3, 0)).fit();
        Run run = fit.copy().minEss(4000).run();
        Model model = run.model();
        RandomGenerator random = RandomStream.of(4, 0);
        Kernel kernel = ((OwnSampler) model)
                .sampler(new SamplingContext(random, Workers.SERIAL, 0))
                .fallback()
                .orElseThrow()
                .newKernel(random);
        kernel.warmUp(OptionalInt.empty());
        double[][] draws = new double[6000][model.parameters().size()];
        Arrays.stream(draws).forEach(kernel::next);
        double[][] columns = Matrices.transpose(draws);
        for (int i = 0; i < columns.length; i++) {
            double[] column = columns[i];
            double[] batches = IntStream.range(0, 100)
                    .mapToDouble(batch -> Moments.mean(column, 60 * batch, 60 * (batch + 1)))
                    .toArray();
            Fits.assertMean(
                    run,
                    model.parameters().get(i).name(),
                    Moments.mean(batches),
                    Math.sqrt(Moments.variance(batches) / batches.length));
        }
    }

    @Test
    void isCalibrated() {
        Calibration.check(SurplusPosteriorTest::trial, 80).requirePassed();
    }

    @Test
    void conforms() {
        Fit fit = trial(RandomStream.of(2, 0)).fit().option("project-catch", "5,30");
        Conformance.check(fit).requirePassed();
    }
}
