package io.mcmc.math.autodiff;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Support;
import io.mcmc.math.prior.PriorFamilies;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UnivariateDistributionsTest {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** Above a and below b, an exponential has the mass {@code exp(-rate a) - exp(-rate b)}. */
    @ParameterizedTest
    @CsvSource({"0.1, 0.2", "900, 901", "900, Infinity", "-Infinity, 1e-30", "-Infinity, Infinity"})
    void anIntervalsMassAndSlopeKeepTheirDigits(double lower, double upper) {
        Var logMass = Distributions.exponential(Var.input(0, 1))
                .logMass(Var.input(1, 1), Var.input(2, 1))
                .orElseThrow();
        double[] gradient = new double[3];
        double value = new Calculation(logMass, 3).logDensity(new double[] {2, lower, upper}, gradient);
        double from = Math.max(0, lower);
        double width = upper - from;
        assertThat(value).isCloseTo(-2 * from + Math.log(-Math.expm1(-2 * width)), within(1e-10));
        assertThat(gradient[0])
                .isCloseTo(-from + (width < INFINITY ? width / Math.expm1(2 * width) : 0), within(1e-10));
    }

    @Test
    void anIntervalOfCountsLeavesOutItsLowerEnd() {
        Var logMass = Distributions.poisson(Var.of(2))
                .logMass(Var.of(0, 1, 3), Var.of(1, 2.5, 3))
                .orElseThrow();
        assertThat(logMass.exp().values())
                .containsExactly(new double[] {2 / Math.exp(2), 2 / Math.exp(2), 0}, within(1e-14));
    }

    /** Its tails are loops, here within a loop over rows. With a second shape of 1, the top count has a / (a + n). */
    @Test
    void betaBinomialTailsWorkByRow() {
        double[] trials = new double[40];
        Arrays.setAll(trials, i -> i + 1);
        Var top = Distributions.betaBinomial(Var.of(trials), Var.input(0, 1), Var.of(1))
                .logMass(Var.of(trials).minus(1), Var.of(INFINITY))
                .orElseThrow();
        double[] gradient = new double[1];
        assertThat(new Calculation(top, 1).logDensity(new double[] {2}, gradient))
                .isCloseTo(Arrays.stream(trials).map(n -> Math.log(2 / (2 + n))).sum(), within(1e-9));
        assertThat(gradient[0])
                .isCloseTo(Arrays.stream(trials).map(n -> 0.5 - 1 / (2 + n)).sum(), within(1e-9));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            normal(0,1); true
            logistic(0,1); true
            double_exponential(0,1); true
            exponential(2); true
            uniform(0,2); true
            cauchy(0,1); false
            lognormal(0,1); false
            gamma(0.5,1); false
            """)
    void aTruncatedPriorIsStillProvedLogConcave(String text, boolean concave) {
        Distribution prior = Distributions.of(PriorFamilies.parse(text, Support.POSITIVE));
        assertThat(new Calculation(prior.logDensity(Var.input(0, 3)), 3).isConcave())
                .isEqualTo(concave);
    }

    /** The probability rounds to 1 at log odds of 900 and the mean to 0 at -900. A dose of zero has infinite log odds. */
    @Test
    void aLinkIsSeenThrough() {
        Var eta = Var.input(0, 1).times(Var.of(900, -900, INFINITY));
        Var binomial = Distributions.bernoulli(eta.apply(Unary.INVERSE_LOGIT)).logDensity(Var.of(0, 0, 1));
        Var poisson = Distributions.poisson(eta.at(1).exp()).logDensity(Var.of(2));
        Calculation both = new Calculation(binomial.sum().plus(poisson), 1);
        double[] gradient = new double[1];
        assertThat(both.logDensity(new double[] {1}, gradient)).isCloseTo(-2700 - Math.log(2), within(1e-9));
        assertThat(gradient[0]).isCloseTo(-2700, within(1e-9));
        assertThat(both.isConcave()).isTrue();
    }

    @Test
    void aTruncatedPriorHasItsOwnMeanOrNone() {
        double[] mean = new double[1];
        Distributions.of(PriorFamilies.parse("normal(0,1)", Support.POSITIVE)).mean(new double[0][], mean);
        assertThat(mean[0]).isCloseTo(Math.sqrt(2 / Math.PI), within(1e-9));
        Distributions.of(PriorFamilies.parse("cauchy(0,1)", Support.POSITIVE)).mean(new double[0][], mean);
        assertThat(mean[0]).isNaN();
    }
}
