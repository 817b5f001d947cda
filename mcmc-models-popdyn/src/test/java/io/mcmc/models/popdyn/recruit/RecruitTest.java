package io.mcmc.models.popdyn.recruit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.Table;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.models.popdyn.Fits;
import io.mcmc.models.popdyn.common.Years;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.util.Arrays;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class RecruitTest {
    private static final String YEARS = "year 1 2 3 5 6 7 10 11";
    private static final String SPAWNERS = "spawners 10 25 40 55 70 90 30 15";
    private static final String RECRUITS = "recruits 28 60 NA 75 61 66 70 33";

    private static Fit fit(String options, String... columns) {
        return Fits.of("stock-recruit", Fits.table(columns), options);
    }

    @ParameterizedTest
    @ValueSource(strings = {"--prior sigma2=inv_gamma(2,1)", "--form beverton-holt --residuals ar1"})
    void conforms(String options) {
        Conformance.check(fit(options, YEARS, SPAWNERS, RECRUITS)).requirePassed();
    }

    @Test
    void isCalibratedWithGapsInCorrelatedResiduals() {
        String options = "--form beverton-holt --residuals ar1 --prior alpha=lognormal(1,0.5)"
                + " --prior beta=lognormal(-4,0.5) --prior sigma=uniform(0.1,0.5)";
        Calibration.check(random -> trial(random, options), 80).requirePassed();
    }

    private static Calibration.Trial trial(RandomGenerator random, String options) {
        double alpha = Math.exp(random.nextGaussian(1, 0.5));
        double beta = Math.exp(random.nextGaussian(-4, 0.5));
        double sigma = random.nextDouble(0.1, 0.5);
        double rho = random.nextDouble(-0.9, 0.9);
        double[] spawners = random.doubles(15, 5, 200).toArray();
        double[] recruits = new double[spawners.length];
        double residual = random.nextGaussian() * sigma / Math.sqrt(1 - rho * rho);
        for (int t = 0; t < recruits.length; t++) {
            recruits[t] = t % 3 == 1 ? Double.NaN : alpha * spawners[t] / (1 + beta * spawners[t]) * Math.exp(residual);
            residual = rho * residual + sigma * random.nextGaussian();
        }
        Table table = Tables.builder()
                .numbers("year", Years.axis(0, recruits.length))
                .numbers("spawners", spawners)
                .numbers("recruits", recruits)
                .build();
        return new Calibration.Trial(
                Fits.of("stock-recruit", table, options),
                Map.of("alpha", alpha, "beta", beta, "sigma", sigma, "rho", rho));
    }

    @Test
    void rickersSufficientStatisticsGiveTheLikelihoodOfTheRows() {
        double[] values = {3, 0.02, 0.4};
        double expected = 0;
        for (double[] row : new double[][] {{10, 28}, {25, 60}, {55, 75}, {70, 61}, {90, 66}, {30, 70}, {15, 33}}) {
            double z = (Math.log(row[1] / (3 * row[0])) + 0.02 * row[0]) / 0.4;
            expected += StandardNormal.logDensity(z) - Math.log(0.4 * row[1]);
        }
        RecruitModel.Independent model =
                (RecruitModel.Independent) fit("", SPAWNERS, RECRUITS).model();
        double[] terms = new double[7];
        model.logLikelihoods(values, 0, terms.length, terms);
        assertThat(Arrays.stream(terms).sum()).isCloseTo(expected, within(1e-10));
        assertThat(model.recruitment.logLikelihood(values, new double[3])).isCloseTo(expected, within(1e-10));
    }

    @ParameterizedTest
    @EnumSource(Curve.class)
    void referencePointsMaximiseTheSustainedYield(Curve curve) {
        double[] points = new double[4];
        for (double alpha : new double[] {1.01, 3, 1e4}) {
            DoubleUnaryOperator surplus =
                    s -> alpha * s * (curve == Curve.RICKER ? Math.exp(-s / 100) : 1 / (1 + s / 100)) - s;
            curve.referencePoints(Math.log(alpha), 0.01, points, 0);
            assertThat(points[3]).isCloseTo(surplus.applyAsDouble(points[1]), withinPercentage(1e-7));
            assertThat(points[3])
                    .isGreaterThan(surplus.applyAsDouble(1.001 * points[1]))
                    .isGreaterThan(surplus.applyAsDouble(0.999 * points[1]));
            assertThat(surplus.applyAsDouble(points[2]) / points[2]).isCloseTo(0, within(1e-10));
            assertThat(points[0]).isCloseTo(points[3] / (points[3] + points[1]), within(1e-12));
        }
        curve.referencePoints(-0.1, 0.01, points, 0);
        assertThat(points).containsOnly(0);
    }

    @Test
    void shuffledRowsChangeNothingAndDroppedOnesAreCounted() {
        Run run = fit("--residuals ar1", YEARS, SPAWNERS, RECRUITS).run();
        Run shuffled = fit(
                        "--residuals ar1",
                        "year 11 2 5 6 7 10 1",
                        "spawners 15 25 55 70 90 30 10",
                        "recruits 33 60 75 61 66 70 28")
                .run();
        assertThat(Fits.draws(shuffled, "MSY")).isEqualTo(Fits.draws(run, "MSY"));
        assertThat(run.record().notes().toString()).contains("Dropped 1 of 8 rows");
        assertThat(Fits.figureNames(run)).containsExactly("recruitment", "priors");
    }

    @Test
    void aStockThatCannotReplaceItselfStillConverges() {
        Run run = fit("--prior alpha=uniform(0,0.9)", SPAWNERS, RECRUITS).run();
        assertThat(Fits.draws(run, "Smsy")).containsOnly(0);
        assertThat(run.convergence().converged()).isTrue();
    }

    @Test
    void refusesBadInput() {
        Fits.assertRefused(fit("", YEARS, SPAWNERS, "recruits 1 2 3 0 5 6 7 8"), "'recruits' has 0 in 5");
        Fits.assertRefused(fit("", "spawners 1 2 3 NA", "recruits 1 2 3 4"), "at least 4");
        Fits.assertRefused(fit("", "spawners 2 2 2 2", "recruits 1 2 3 4"), "the same in every row");
        Fits.assertRefused(fit("", "year 1 2 3 5 6 6 10 11", SPAWNERS, RECRUITS), "the year 6 a second time");
        Fits.assertRefused(fit("--residuals ar1", SPAWNERS, RECRUITS), "'year'");
    }
}
