package io.mcmc.testkit;

import static io.mcmc.math.autodiff.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Derived;
import io.mcmc.api.Gradient;
import io.mcmc.api.InputException;
import io.mcmc.api.Model;
import io.mcmc.api.Observed;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Predictive;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.ResultTable;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Support;
import io.mcmc.api.Table;
import io.mcmc.api.Target;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.table.Tables;
import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Mixture;
import io.mcmc.math.autodiff.Rows;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.constraint.Constraints;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.matrix.Matrix;
import io.mcmc.math.multivariate.Multivariate;
import io.mcmc.math.random.RandomStream;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a built model gets from observing its data. */
class ObserveTest {
    private static final double[] X = {-2, -1, 0, 1, 2, 6};
    private static final double[] Y = {-1.1, 0.4, 0.3, 1.5, 0.9, 3.2};
    private static final Table TABLE = Tables.builder()
            .numbers("x", X)
            .numbers("y", Y)
            .text("site", "b", "a", "c", "b", "a", "c")
            .build();

    private static double logNormal(double x, double mean, double sd) {
        return StandardNormal.logDensity((x - mean) / sd) - Math.log(sd);
    }

    private static double[] means(Model model, Table rows, double... draw) {
        Predictive.Predictor predictor = ((Predictive) model).predictor(rows, note -> {});
        double[] means = new double[predictor.size()];
        // One case at a time, so that a block ends within a row.
        for (int i = 0; i < means.length; i++) {
            double[] one = new double[1];
            predictor.predict(draw, i, i + 1, RandomStream.of(1, 0), one, new double[1]);
            means[i] = one[0];
        }
        return means;
    }

    @Test
    void looAndPredictionsAreThoseOfTheConjugatePosterior() {
        Fit fit = Defined.fit(TABLE, (model, rows) -> {
            Var slope = model.scalar("slope", Support.REAL, "normal(0,1)");
            Var x = rows.numbers("x");
            model.observe("y", row -> normal(x.at(row).times(slope), 1));
        });
        Run run = fit.minEss(4000).run();
        double precision = 1 + Arrays.stream(X).map(x -> x * x).sum();
        double weighted = IntStream.range(0, 6).mapToDouble(i -> X[i] * Y[i]).sum();
        double rest = precision - X[0] * X[0];
        assertThat(Mcmc.create().loo(run).pointwiseLoo()[0])
                .isCloseTo(
                        logNormal(Y[0], X[0] * (weighted - X[0] * Y[0]) / rest, Math.sqrt(1 + X[0] * X[0] / rest)),
                        within(0.01));
        Table rows = Tables.builder().numbers("x", Double.NaN, 10).build();
        ResultTable predicted =
                Mcmc.create().predict(run).at(rows, 0.9).tables().get(0);
        assertThat(predicted.rows()).hasSize(1);
        assertThat((double) predicted.rows().get(0).get(predicted.columns().indexOf("mean")))
                .isCloseTo(
                        10 * weighted / precision,
                        within(45 * run.summary().get("slope").mcse()));
        assertThat(Mcmc.create()
                        .predict(run)
                        .effects(Optional.empty(), 0.9)
                        .marginal(List.of())
                        .tables()
                        .get(0)
                        .rows())
                .singleElement()
                .satisfies(row -> assertThat(row).startsWith("x"));
        assertThat(((Target) fit.option("prior-only", true).model()).logDensity(new double[] {2}))
                .isCloseTo(logNormal(2, 0, 1), within(1e-12));
    }

    @Test
    void newRowsKeepTheFittedLevelsAndCentres() {
        Model fitted = Defined.fit(TABLE, (model, rows) -> {
                    Rows.Groups site = rows.groups("site");
                    Var effect = model.vector("effect", site.labels(), Support.REAL, "normal(0,1)");
                    Var centred =
                            rows.numbers("x").minus(rows.fitted().numbers("x").mean());
                    model.observe("y", normal(effect.at(site.index()).plus(centred), 1));
                })
                .model();
        assertThat(means(
                        fitted,
                        Tables.builder()
                                .numbers("x", 3, 4)
                                .text("site", "c", "b")
                                .build(),
                        10,
                        20,
                        30))
                .containsExactly(32, 23);
        assertThatThrownBy(() -> means(
                        fitted,
                        Tables.builder().numbers("x", 3).text("site", "d").build(),
                        1,
                        2,
                        3))
                .hasMessageContaining("no site 'd'");
        Model byFormula = Defined.fit(TABLE, (model, rows) -> {
                    Rows.Predictors x = rows.predictors("y ~ x + site");
                    model.observe("y", normal(x.times(model.vector("b", x.names(), Support.REAL, "normal(0,1)")), 1));
                })
                .model();
        assertThat(means(
                        byFormula,
                        Tables.builder()
                                .numbers("x", Double.NaN, 3)
                                .text("site", "a", "c")
                                .build(),
                        1,
                        10,
                        100,
                        1000))
                .containsExactly(1031);
    }

    @Test
    void aModelWhoseRowsDependOnEachOtherPredictsOnlyItsOwn() {
        Model centring = Defined.fit(TABLE, (model, rows) -> {
                    Var x = rows.numbers("x");
                    model.observe("y", normal(x.minus(x.mean()).times(model.scalar("b", Support.REAL)), 1));
                })
                .model();
        Model latent = Defined.fit(
                        TABLE,
                        (model, rows) -> model.observe(
                                "y",
                                normal(
                                        model.vector("z", rows.size(), Support.REAL)
                                                .plus(rows.numbers("x")),
                                        1)))
                .model();
        Table other = Tables.builder().numbers("x", 1, 2, 3, 4, 5, 6).build();
        assertThat(means(centring, TABLE, 1)).containsExactly(-3, -2, -1, 0, 1, 5);
        assertThatThrownBy(() -> means(centring, other, 1)).hasMessageContaining("rows.fitted()");
        assertThatThrownBy(() -> means(latent, other, new double[6]))
                .hasMessageContaining("parameters depend on the rows");
    }

    @Test
    void columnsAreOneVariateInEachRow() {
        Fit fit = Defined.fit(TABLE, (model, rows) -> {
            Var mean = model.vector("mean", List.of("x", "y"), Support.REAL, "normal(0,1)");
            Matrix covariance = Matrix.ofDiagonal(Var.of(4, 9));
            model.observe(List.of("x", "y"), row -> Multivariate.multiNormal(mean, covariance));
        });
        Pointwise model = (Pointwise) fit.model();
        assertThat(model.observations().size()).isEqualTo(12);
        double[] logs = new double[1];
        model.logLikelihoods(new double[] {1, 2}, 5, 6, logs);
        assertThat(logs[0]).isCloseTo(logNormal(X[5], 1, 2) + logNormal(Y[5], 2, 3), within(1e-12));
        assertThat(means(model, Tables.builder().numbers("w", 0, 0).build(), 1, 2))
                .containsExactly(1, 2, 1, 2);
        Calibration.check(fit, 20).requirePassed();
    }

    @Test
    void aMissingResponseIsRefusedUnlessItIsToBeSkipped() {
        Table gappy = Tables.builder()
                .numbers("y", 1, Double.NaN, 3)
                .numbers("n", 1, 0, 5)
                .build();
        TargetBuilder.Definition counts = (model, rows) ->
                model.observe("y", Distributions.binomial(rows.numbers("n"), model.scalar("p", Support.UNIT)));
        assertThatThrownBy(Defined.fit(gappy, counts)::model).hasMessageContaining("y[2] is missing");
        Model skipping = Defined.fit(gappy, (model, rows) -> {
                    model.skipMissing("y");
                    counts.define(model, rows);
                })
                .model();
        double[] slope = new double[1];
        assertThat(((Gradient) skipping).logDensity(new double[] {0.5}, slope))
                .isCloseTo(Math.log(10.0 / 64), within(1e-12));
        assertThat(slope[0]).isCloseTo(4 / 0.5 - 2 / 0.5, within(1e-12));
        assertThat(((Observed) skipping).observations().tableRows()).containsExactly(0, 2);
        double[] fresh = new double[2];
        ((Replicable) skipping).replicate(new double[] {1}, RandomStream.of(1, 0), fresh);
        assertThat(fresh).containsExactly(1, 5);
    }

    @Test
    void impossibleDataAreNamed() {
        double[] counts = new double[5000];
        counts[16] = 2.5;
        Var y = Var.of(counts);
        assertThatThrownBy(() -> Defined.target(
                        model -> model.observe("y", y, Distributions.poisson(model.scalar("m", Support.POSITIVE)))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("y[17] = 2.5 is not a count");
        assertThatThrownBy(() -> Defined.target(model -> {
                    Var mean = model.scalar("m", Support.POSITIVE);
                    model.add(Var.each(y.size(), i -> LogDensities.poisson(y.at(i), mean)));
                }))
                .hasMessageContaining("variate 17 of added term 1 (poisson) = 2.5 is not a count");
        assertThatThrownBy(() -> Defined.target(model -> {
                    Var shares = model.parameter("p", Constraints.simplex(3));
                    model.observe("k", Var.of(0, 3), 2, i -> Multivariate.categorical(shares));
                }))
                .hasMessageContaining("k[2] = 3 is not a category");
        Target hopeless = Defined.target(model -> {
            Var top = model.scalar("top", Support.UNIT);
            model.observe("y", Var.of(0, 4), Distributions.uniform(Var.of(0), top));
        });
        assertThatThrownBy(Mcmc.create().fit(hopeless)::run).hasMessageContaining("y[2] = 4 is above");
    }

    @Test
    void derivedValuesThatStandStillDoNotFailAFit() {
        Target target = Defined.target(model -> {
            Var x = model.prior(model.scalar("x", Support.REAL), normal(0, 1));
            model.derive("certain", x.apply(Binary.LESS, Var.of(100)));
            model.derive("floored", x.apply(Binary.MAX, Var.of(100)));
            model.derive("pair", Var.join(Var.of(2), x));
        });
        assertThat(((Derived) target).derived())
                .extracting(Quantity::kind)
                .containsExactly(
                        Quantity.Kind.EVENT, Quantity.Kind.NUMBER, Quantity.Kind.CONSTANT, Quantity.Kind.NUMBER);
        Run run = Mcmc.create().fit(target).seed(1).run();
        assertThat(run.convergence().converged()).isTrue();
        assertThat(run.state().iterations()).isLessThan(2000);
        assertThat(run.convergence().findings().toString()).contains("NOTE", "floored");
    }

    @Test
    void aConstrainedMixtureKeepsThePromisesOfAModel() {
        Fit fit = Defined.fit(TABLE, (model, rows) -> {
            Var weights = model.parameter("w", Constraints.simplex(2));
            Var sd = model.scalar("sd", new Support(0.5, 3), "normal(0,1)");
            Var means = model.prior(model.parameter("m", Constraints.offsetMultiplier(2, Var.of(1), sd)), normal(0, 1));
            model.observe("y", Mixture.of(weights, normal(means.at(0), sd), normal(means.at(1), 1)));
        });
        assertThat(Conformance.check(fit).names(Check.Outcome.PASSED)).hasSize(11);
        Target target = (Target) fit.model();
        assertThat(((SingleMode) target).hasSingleMode()).isFalse();
        assertThat(target.logDensity(new double[] {0.3, 0.3, 1, 0, 0}))
                .isNegative()
                .isInfinite();
        double[] draw = {0.25, 0.75, 1, -100, 100};
        assertThat(means(target, TABLE, draw)).containsOnly(50);
        double[] fresh = new double[6];
        RandomGenerator random = RandomStream.of(1, 0);
        long low = 0;
        for (int i = 0; i < 500; i++) {
            ((Replicable) target).replicate(draw, random, fresh);
            low += Arrays.stream(fresh).filter(value -> value < 0).count();
        }
        assertThat(low / 3000.0).isCloseTo(0.25, within(4.5 * Math.sqrt(0.25 * 0.75 / 3000)));
    }
}
