package io.mcmc.testkit;

import static io.mcmc.math.autodiff.Distributions.normal;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Evidence;
import io.mcmc.api.InputException;
import io.mcmc.api.PriorMass;
import io.mcmc.api.Support;
import io.mcmc.core.Mcmc;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.TargetBuilder;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.constraint.Constraints;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.matrix.Matrix;
import io.mcmc.math.multivariate.Multivariate;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The marginal likelihood of a built model is that of a normalised prior, or is refused. */
class BuiltEvidenceTest {
    private static double logMass(Consumer<TargetBuilder> statements) {
        return ((PriorMass) Defined.target(statements)).logPriorMass();
    }

    private static void assertMass(double mass, Consumer<TargetBuilder> statements) {
        assertThat(logMass(statements)).isCloseTo(Math.log(mass), within(1e-9));
    }

    private static void assertRefused(String words, Consumer<TargetBuilder> statements) {
        assertThatThrownBy(() -> logMass(statements))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(words);
    }

    private static void assertEvidence(double exact, Consumer<TargetBuilder> statements) {
        Evidence found =
                Mcmc.create().fit(Defined.target(statements)).seed(1).run().evidence();
        assertThat(found.standardError()).isLessThan(0.05);
        assertThat(found.logMarginalLikelihood()).isCloseTo(Math.log(exact), within(4.5 * found.standardError()));
    }

    @Test
    void aNormalPriorOnAPositiveParameterIsHalfNormal() {
        // The chance of no event is the half-normal's Laplace transform at 1.
        assertEvidence(2 * Math.exp(0.5) * StandardNormal.cdf(-1), model -> {
            Var rate = model.scalar("rate", Support.POSITIVE);
            model.add(LogDensities.normal(rate, 0, 1));
            model.add(LogDensities.poisson(Var.of(0), rate));
        });
    }

    @Test
    void constrainedParametersBringTheirJacobiansAndShares() {
        // Under a flat Dirichlet prior, all 21 ways to share 5 trials among 3 categories are equally likely.
        assertEvidence(1.0 / 21, model -> {
            Var shares = model.parameter("p", Constraints.simplex(3));
            model.prior(shares, Multivariate.dirichlet(Var.of(1, 1, 1)));
            model.observe("counts", Var.of(3, 2, 0), Multivariate.multinomial(Var.of(5), shares));
            model.prior(model.parameter("cut", Constraints.positiveOrdered(2)), normal(0, 1));
            model.scalar("flat", new Support(2, 7));
            model.prior(model.scalar("negative", new Support(Double.NEGATIVE_INFINITY, 0)), normal(1, 1));
        });
    }

    @Test
    void priorsAreFoundInSumsLoopsAndSeries() {
        assertMass(1.0 / 8, model -> {
            Var tau = model.prior(model.scalar("tau", Support.POSITIVE), Distributions.exponential(1));
            Var x = model.vector("x", 3, Support.POSITIVE);
            model.add(Var.each(3, i -> LogDensities.normal(x.at(i), Var.of(0), tau)));
        });
        assertMass(1, model -> {
            Var x = model.vector("x", 30, Support.REAL);
            Var steps = LogDensities.normal(x.slice(1, 30), x.slice(0, 29), Var.of(1));
            model.add(steps.sum().plus(LogDensities.normal(x.at(0), 0, 1)));
        });
        assertMass(1, model -> {
            Var top = model.prior(model.scalar("top", Support.POSITIVE), Distributions.gamma(2, 1));
            Var x = model.parameter("x", Constraints.between(Var.of(0), top));
            model.prior(x, Distributions.uniform(Var.of(0), top));
        });
        assertMass(1, model -> {
            Var factor = model.parameter("L", Constraints.correlationCholesky(3));
            model.prior(factor, Multivariate.lkjCorrCholesky(3, Var.of(2)));
            Var effects = model.parameter("b", Constraints.matrix(3, 4));
            model.prior(effects, 4, j -> Multivariate.multiNormalCholesky(Var.of(0), Matrix.square(factor)));
        });
    }

    @Test
    void aConstantThatTheAuthorAddedIsNotAddedAgain() {
        assertMass(
                1,
                model -> model.add(LogDensities.normal(model.vector("s", 2, Support.POSITIVE), 0, 1)
                        .plus(Math.log(2))));
    }

    @Test
    void whatIsNotKnownToBeNormalisedIsRefusedByName() {
        assertRefused(
                "mu has no prior", model -> model.observe("y", Var.of(1), normal(model.scalar("mu", Support.REAL), 1)));
        assertRefused(
                "x[2] has no prior",
                model -> model.prior(model.vector("x", 2, Support.REAL).at(0), normal(0, 1)));
        assertRefused(
                "s has no prior",
                model -> model.add(
                        LogDensities.normal(model.scalar("s", Support.POSITIVE).log(), 0, 1)));
        assertRefused(
                "two densities",
                model -> model.prior(model.prior(model.scalar("a", Support.REAL), normal(0, 1)), normal(1, 1)));
        assertRefused("circle", model -> {
            Var x = model.vector("x", 3, Support.REAL);
            model.prior(x, normal(x.at(1, 2, 0).times(0.5), 1));
        });
        assertRefused("prior of s that lies within its bounds depends", model -> {
            Var centre = model.prior(model.scalar("centre", Support.REAL), normal(0, 100));
            model.prior(model.scalar("s", Support.POSITIVE), normal(centre.plus(100), 1));
        });
        assertRefused(
                "prior of z lies within",
                model -> model.prior(model.parameter("z", Constraints.sumToZero(3)), normal(0, 1)));
        assertRefused(
                "prior of p lies within",
                model -> model.prior(
                        model.parameter("p", Constraints.simplex(2)),
                        Multivariate.multiNormal(Var.of(0), Matrix.identity(2))));
        assertRefused(
                "prior of R lies within",
                model -> model.prior(
                        model.parameter("R", Constraints.correlation(2)),
                        Multivariate.wishart(Var.of(3), Matrix.identity(2))));
        assertRefused(
                "written out by hand",
                model -> model.add(model.scalar("x", new Support(0, 2)).over(2).log()));
    }
}
