package io.mcmc.models.popdyn.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Table;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.LowerTriangle;
import io.mcmc.models.popdyn.Fits;
import io.mcmc.models.popdyn.common.Years;
import io.mcmc.sampling.geometry.RunningMoments;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GrowthTest {
    private static final String YEARS = "year 1 2 4 5 6 9";
    private static final String COUNTS = "count 20 26 NA 31 28 45";

    private static Fit fit(String options, String... columns) {
        return Fits.of("population-growth", Fits.table(columns), options);
    }

    /** With r and the states integrated out, the log counts are jointly normal. */
    private static double marginal(double processSd, double observationSd) {
        double[] times = {0, 1, 4, 5, 8};
        double[] logs = DoubleStream.of(20, 26, 31, 28, 45).map(Math::log).toArray();
        double[][] covariance = new double[times.length][times.length];
        for (int i = 0; i < times.length; i++) {
            for (int j = 0; j < times.length; j++) {
                covariance[i][j] = 4
                        + 0.25 * times[i] * times[j]
                        + processSd * processSd * Math.min(times[i], times[j])
                        + (i == j ? observationSd * observationSd : 0);
            }
        }
        LowerTriangle factor = LowerTriangle.cholesky(covariance).orElseThrow();
        double[] z = Arrays.stream(logs).map(log -> log - logs[0]).toArray();
        factor.solve(z);
        return Math.exp(Arrays.stream(z).map(StandardNormal::logDensity).sum()
                - factor.logDeterminant()
                - Arrays.stream(logs).sum());
    }

    @Test
    void matchesQuadratureOverTheTwoSds() {
        RunningMoments moments = new RunningMoments(2, false);
        double step = 0.01;
        for (int i = 0; i < 200 * 200; i++) {
            int row = i / 200;
            double[] sds = {(row + 0.5) * step, (i % 200 + 0.5) * step};
            double prior = 625 * sds[0] * sds[1] * Math.exp(-5 * (sds[0] + sds[1]));
            moments.add(sds, prior * marginal(sds[0], sds[1]) * step * step);
        }
        Run run = fit("--min-ess 8000", YEARS, COUNTS).run();
        Fits.assertMean(run, "sigma_proc", moments.mean()[0], 0);
        Fits.assertMean(run, "sigma_obs", moments.mean()[1], 0);
        assertThat(run.evidence().logMarginalLikelihood())
                .isCloseTo(Math.log(moments.weight()), within(4 * run.evidence().standardError() + 1e-3));
    }

    @ParameterizedTest
    @CsvSource({"gompertz,lognormal", "ricker,poisson"})
    void isCalibrated(String form, String observation) {
        boolean poisson = observation.equals("poisson");
        String options = "--form " + form + " --observation " + observation + " --project-years 2"
                + " --prior r=uniform(0.1,1.5) --prior K=lognormal(2,0.5) --prior N1=lognormal(1.5,0.5)"
                + " --prior sigma2_proc=uniform(0,0.2)" + (poisson ? "" : " --prior sigma_obs=uniform(0,0.4)");
        Calibration.check(random -> trial(random, poisson, options), 80).requirePassed();
    }

    private static Calibration.Trial trial(RandomGenerator random, boolean ricker, String options) {
        double r = random.nextDouble(0.1, 1.5);
        double k = Math.exp(random.nextGaussian(2, 0.5));
        double sd = Math.sqrt(random.nextDouble(0.2));
        double observationSd = random.nextDouble(0.4);
        Map<String, Double> truth = new HashMap<>(Map.of("r", r, "K", k, "sigma_proc", sd));
        double[] counts = new double[10];
        double n = Math.exp(random.nextGaussian(1.5, 0.5));
        for (int t = 0; t < counts.length; t++) {
            truth.put("N[" + t + "]", n);
            counts[t] =
                    ricker ? (double) Variates.poisson(random, n) : n * Math.exp(observationSd * random.nextGaussian());
            n *= Math.exp(r * (ricker ? 1 - n / k : Math.log(k / n)) + sd * random.nextGaussian());
        }
        counts[3] = Double.NaN;
        Table table = Tables.builder()
                .numbers("year", Years.axis(0, 8))
                .numbers("count", Arrays.copyOf(counts, 8))
                .build();
        return new Calibration.Trial(Fits.of("population-growth", table, options), truth);
    }

    @Test
    void conforms() {
        Conformance.check(fit("--form ricker --observation poisson --project-years 3 --threshold 9", YEARS, COUNTS))
                .requirePassed();
    }

    @Test
    void quasiExtinctionConcernsProjectedYearsAlone() {
        String options = "--project-years 2 --threshold 40";
        Run run = fit(options, YEARS, COUNTS).run();
        double[] first = Fits.draws(run, "N[10]");
        double[] second = Fits.draws(run, "N[11]");
        assertThat(Fits.draws(run, "quasi_extinct[11]"))
                .contains(0, 1)
                .isEqualTo(IntStream.range(0, first.length)
                        .mapToDouble(i -> Math.min(first[i], second[i]) <= 40 ? 1 : 0)
                        .toArray());
        assertThat(Fits.figureNames(run)).containsExactly("abundance", "quasi-extinction", "priors");
        Run shuffled = fit(options, "year 9 5 1 6 2", "count 45 31 20 28 26").run();
        assertThat(Fits.draws(shuffled, "N[11]")).isEqualTo(second);
    }

    @Test
    void refusesBadInput() {
        Fits.assertRefused(fit("", YEARS, "count 5 0 3 4 5 6"), "'count' has 0 in 2", "poisson");
        Fits.assertRefused(fit("--observation poisson", YEARS, "count 5 1 3.5 4 5 6"), "has 3.5 in 4");
        Fits.assertRefused(fit("--observation poisson", YEARS, "count 0 0 0 0 0 0"), "no count above 0");
        Fits.assertRefused(fit("--observation poisson --prior sigma_obs=normal(0,1)", YEARS, COUNTS), "no sigma_obs");
        Fits.assertRefused(fit("", YEARS, "count 5 NA NA 4 5 6"), "at least 5");
        Fits.assertRefused(fit("--threshold 3", YEARS, COUNTS), "needs --project-years");
        Fits.assertRefused(fit("--prior N1=normal(20,3)", YEARS, COUNTS), "must be lognormal");
        Fits.assertRefused(fit("", "year 1 2 3 4 5 20006", COUNTS), "the limit is 2000 years");
    }
}
