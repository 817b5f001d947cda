package io.mcmc.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.NonCentred;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.math.autodiff.Distributions;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.prior.PriorFamilies;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Effects whose scale is a parameter, written centred. */
class NonCentredTest {
    private static final double[] EFFECTS = {1.3, -0.4, 0.2, -2.1, 0.9, 0.6, -1.2, 1.8};

    private static Target centred(double error) {
        return Defined.target(model -> {
            Var logScale = model.prior(model.scalar("log_scale", Support.REAL), Distributions.normal(0, 3));
            Var effects = model.vector("effect", EFFECTS.length, Support.REAL);
            model.add(LogDensities.normal(effects, Var.of(0), logScale.exp()));
            model.observe("y", Var.of(EFFECTS), Distributions.normal(effects, Var.of(error)));
        });
    }

    /** The posterior mean and sd of the log scale, by quadrature with the effects integrated out. */
    private static double[] exact(double error) {
        double squares = Arrays.stream(EFFECTS).map(y -> y * y).sum();
        double[] sums = new double[3];
        for (int step = -2000; step <= 2000; step++) {
            double v = step / 100.0;
            double variance = Math.exp(2 * v) + error * error;
            double weight = Math.exp(-v * v / 18 - squares / variance / 2) / Math.pow(variance, EFFECTS.length / 2.0);
            Arrays.setAll(sums, power -> sums[power] + weight * Math.pow(v, power));
        }
        double mean = sums[1] / sums[0];
        return new double[] {mean, Math.sqrt(sums[2] / sums[0] - mean * mean)};
    }

    /** Either form, on the wrong data, needs over ten times these draws. */
    @ParameterizedTest
    @CsvSource({"100, 1", "100, 2", "3, 3", "0.001, 4", "0.001, 5"})
    void weakAndStrongDataBothMixWell(double error, long seed) {
        Run run = Mcmc.create().fit(centred(error)).seed(seed).run();
        double[][] chains = run.draws().values(0);
        double[] exact = exact(error);

        assertThat(run.convergence().converged()).isTrue();
        assertThat(chains[0].length).isLessThan(3000);
        assertThat(Arrays.stream(chains)
                        .flatMapToDouble(Arrays::stream)
                        .average()
                        .orElseThrow())
                .isCloseTo(
                        exact[0],
                        within(4.5 * exact[1] / Math.sqrt(run.convergence().smallestEss())));
    }

    private static Target aboutAMean(boolean flatInLog) {
        return Defined.target(model -> {
            Var mean = model.prior(model.scalar("mean", Support.REAL), Distributions.normal(3, 1));
            Var scale = model.scalar("scale", Support.POSITIVE);
            model.add(flatInLog ? scale.log().negate() : LogDensities.normal(scale, 0, 1));
            Var effects = model.vector("effect", EFFECTS.length, Support.REAL);
            model.prior(effects, Distributions.normal(mean, scale));
            model.observe("y", Var.of(EFFECTS), Distributions.normal(effects, Var.of(5)));
        });
    }

    @Test
    void effectsThatRoundOntoTheirMeanAreNoSignOfAnImproperPosterior() {
        assertThat(Mcmc.create()
                        .fit(aboutAMean(false))
                        .seed(1)
                        .run()
                        .convergence()
                        .converged())
                .isTrue();
        assertThatThrownBy(() -> Mcmc.create().fit(aboutAMean(true)).seed(1).run())
                .hasMessageContaining("as scale goes to 0");
    }

    @Test
    void aFixedPriorLeavesTheModelAsItIs() {
        Target target = Defined.target(model -> model.scalar("mean", PriorFamilies.parse("normal(0,1)", Support.REAL)));
        assertThat(((NonCentred) target).nonCentred()).isEmpty();
    }

    @Test
    void aScaleThatIsDeclaredLaterLeavesTheModelAsItIs() {
        Target target = Defined.target(model -> {
            Var effects = model.vector("effect", 3, Support.REAL);
            Var scale = model.prior(model.scalar("scale", Support.POSITIVE), Distributions.exponential(Var.of(1)));
            model.prior(effects, Distributions.normal(Var.of(0), scale));
        });
        assertThat(((NonCentred) target).nonCentred()).isEmpty();
    }
}
