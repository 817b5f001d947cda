package io.mcmc.math.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ParserTest {
    private static Expression parse(String text) {
        return Expression.parse(text, "--formula");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            I(age-11); I(age - 11)
            log(base / 4); log(base/4)
            y~a*b+(1|g)+(x||h)-1; y ~ a * b + (1 | g) + (x || h) - 1
            ~ . + a : b; ~. + a:b
            f(x,base=2,'a"b'); f(x, base = 2, "a\\"b")
            `a b`+`Wr.Hnd`+größe; `a b` + Wr.Hnd + größe
            100000+100000.5+0.0001+0.001+1.50+.5+5.; 1e+05 + 100000.5 + 1e-04 + 0.001 + 1.5 + 0.5 + 5
            !a&b%in%c; !a & b %in% c
            2 ** -x; 2^-x
            """)
    void printsAsRDoes(String text, String printed) {
        assertThat(parse(text).deparse()).isEqualTo(printed);
        assertThat(parse(printed).deparse()).isEqualTo(printed);
    }

    @Test
    void anIndexBelongsToItsName() {
        assertThat(parse("theta[O'Connor] - f(b[(Intercept),g[1]], k = `x y`)").names())
                .extracting(Expression.Name::name)
                .containsExactly("theta[O'Connor]", "b[(Intercept),g[1]]", "x y");
    }

    @Test
    void pointsAtThePlace() {
        assertThatThrownBy(() -> parse("y ~ a + * b"))
                .hasMessage("--formula: Expected a number, a name or '(', not '*'.\n  y ~ a + * b\n          ^");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '#', textBlock = """
            log(x; never closed
            x[1; never closed
            `x; never closed
            x +; ends where
            2x; 2*x
            1e+; no digits
            0 < x < 1; cannot be chained
            x = 1; write ==
            body mass; backticks
            x); not ')'
            """)
    void explainsSyntaxErrors(String text, String message) {
        assertThatThrownBy(() -> parse(text)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void refusesTreesTooDeepToWalk() {
        assertThatThrownBy(() -> parse("(".repeat(100_000))).hasMessageContaining("nested more than 200");
        assertThatThrownBy(() -> parse("-".repeat(100_000) + "x")).hasMessageContaining("nested more than 200");
        assertThatThrownBy(() -> parse("x" + "+x".repeat(100_000))).hasMessageContaining("More than 2000");
    }

    @Test
    void aDefinitionSplitsAtItsOwnSign() {
        Definition definition = Definition.parse("same[1] = a == b", "--derive");
        assertThat(definition.name()).isEqualTo("same[1]");
        assertThat(definition.expression().deparse()).isEqualTo("a == b");
        assertThatThrownBy(() -> Definition.parse("a == b", "--derive")).hasMessageContaining("Write a name");
    }
}
