package io.mcmc.core;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.api.InputException;
import io.mcmc.api.Prior;
import io.mcmc.api.Support;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.prior.PriorFamilies;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** Whatever they are given, the readers of expressions and priors give a sound result or a refusal. */
class ParserPropertiesTest {
    @Provide
    Arbitrary<String> tokens() {
        return Arbitraries.of(
                        "x", "`a b`", "f(", "(", ")", "[", "]", ",", "=", "1", "2.5e-3", "'s'", "-", "+", "*", "^", ":",
                        "~", "|", "!", "<=", " ", "`", "%in%")
                .list()
                .ofMaxSize(7)
                .map(words -> String.join("", words));
    }

    @Provide
    Arbitrary<String> expressions() {
        Arbitrary<String> operators = Arbitraries.of("+", "-", "*", "/", "^", ":", "&", "|");
        return Arbitraries.recursive(
                () -> Arbitraries.of("x", "`a b`", "`b[2]`", "2.5e-3", "TRUE"),
                part -> Arbitraries.oneOf(
                        part.map(inner -> "(" + inner + ")"),
                        part.map(inner -> "-" + inner),
                        part.map(inner -> "f(" + inner + ", base = 2)"),
                        Combinators.combine(part, operators, part).as((a, sign, b) -> a + sign + b)),
                1,
                4);
    }

    @Provide
    Arbitrary<String> priors() {
        Arbitrary<List<String>> arguments = Arbitraries.of("0", "1", "-1", "0.001", "3", "1e-150", "1e150", "Inf", "x")
                .list()
                .ofMinSize(1)
                .ofMaxSize(3);
        return Arbitraries.of(
                        "normal",
                        "student_t",
                        "cauchy",
                        "lognormal",
                        "gamma",
                        "inv_gamma",
                        "beta",
                        "exponential",
                        "uniform",
                        "log_uniform")
                .flatMap(family -> arguments.map(values -> family + "(" + String.join(",", values) + ")"));
    }

    @Property(seed = "1", tries = 500)
    void aPrintedExpressionReadsBackAsItself(@ForAll("expressions") String text) {
        String printed = Expression.parse(text, "--derive").deparse();
        assertThat(Expression.parse(printed, "--derive").deparse()).isEqualTo(printed);
        assertThat(printed.replace(" ", "")).isEqualTo(text.replace(" ", "").replace("2.5e-3", "0.0025"));
    }

    @Property(seed = "2", tries = 2000)
    void anyTokensGiveAnExpressionOrARefusalThatNamesTheOption(@ForAll("tokens") String text) {
        try {
            assertThat(Expression.parse(text, "--derive").deparse()).isNotBlank();
        } catch (InputException refusal) {
            assertThat(refusal).hasMessageContaining("--derive");
        }
    }

    @Property(seed = "3", tries = 1500)
    void anyArgumentsGiveOrderedQuantilesInTheSupportOrARefusal(@ForAll("priors") String text, @ForAll boolean unit) {
        Support support = unit ? Support.UNIT : Support.POSITIVE;
        try {
            Prior prior = PriorFamilies.parse(text, support);
            assertThat(prior.quantile(0.25)).isBetween(support.lower(), prior.quantile(0.75));
            assertThat(prior.quantile(0.75)).isLessThanOrEqualTo(support.upper());
            assertThat(prior.logDensity(0.5)).isNotNaN();
        } catch (InputException refusal) {
            assertThat(refusal.getMessage()).contains(text.substring(0, text.indexOf('(')));
        }
    }
}
