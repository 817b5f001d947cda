package io.mcmc.models.changepoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.InputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RefusalTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
                    poisson-change; count ~ 1; m=-1 | --m must be at least 0
                    poisson-change; count ~ 1; m=12 | Use at most --m 11
                    poisson-change; count ~ 1; m=3..1 | runs backwards
                    poisson-change; count ~ 1; m=1.5 | whole number
                    poisson-change; count ~ 1; m=2; min-length=5 | needs 15 rows
                    poisson-change; count ~ 1; min-length=0 | --min-length must be from 1
                    poisson-change; count ~ 1; a=0 | --a must be above 0
                    poisson-change; count ~ 1; a=big | --a needs a number
                    poisson-change; count ~ 1; b=-1 | --b must be above 0
                    poisson-change; count ~ 1; c0=0 | --c0 must be above 0
                    poisson-change; count ~ 1; d0=0 | --d0 must be above 0
                    poisson-change; count ~ 1; B0=1 | no covariate
                    poisson-change; count ~ x; c0=1 | use --b0 and --B0
                    poisson-change; y ~ 1 | whole number
                    poisson-change; I(-count) ~ 1 | whole number
                    poisson-change; I(1e12 * count) ~ 1 | more than 1e12
                    poisson-change; count ~ offset(year) | offset(log(exposure))
                    poisson-change; count ~ 1; time=y | is missing
                    poisson-change; count ~ 1; time=x | Sort the rows
                    poisson-change; count ~ 1; time=same | repeats
                    poisson-change; count ~ blank | No rows are left
                    binary-change; binary ~ x | probit-change
                    binary-change; grade ~ 1 | must be 0 or 1
                    binary-change; binary ~ 1; d0=-2 | --d0 must be above 0
                    probit-change; binary ~ x; B0=1,0 | positive definite
                    probit-change; binary ~ x; B0=1,2,2,1 | positive semi-definite
                    probit-change; binary ~ x; b0=1 | needs the precision
                    probit-change; binary ~ x; prior=x=cauchy(0,1) | must be normal
                    probit-change; binary ~ stay | Rename that column
                    ordered-probit-change; binary ~ x | at least 3 categories
                    ordered-probit-change; grade ~ x - 1 | needs the intercept
                    ordered-probit-change; grade ~ x; A0=0 | --A0 must be above 0
                    linear-change; y ~ x; B0=0 | positive definite
                    linear-change; same ~ 1 | does not vary
                    """)
    void namesTheCause(String line, String cause) {
        Series series = Series.ofEveryKind(12)
                .with("same", (row, x, random) -> 1)
                .with("stay", (row, x, random) -> x)
                .with("blank", (row, x, random) -> row == 3 ? 1 : Double.NaN);
        assertThatThrownBy(() -> series.fit(line).model())
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void limitsTheBreaks() {
        Series series = Series.ofEveryKind(300);
        assertThatThrownBy(() -> series.fit("binary-change; binary ~ 1; m=201").model())
                .hasMessageContaining("at most 200");
        assertThatThrownBy(
                        () -> series.fit("binary-change; binary ~ 1; m=0..51").model())
                .hasMessageContaining("at most 50");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"binary-change; y ~ 1", "poisson-change; y ~ 1", "probit-change; y ~ x", "poisson-change; y ~ x"
            })
    void allZerosAreFine(String line) {
        Series series = new Series(12, 1).with("y", (row, x, random) -> 0);
        assertThat(series.fit(line + "; m=11").minEss(200).run().convergence().converged())
                .isTrue();
    }
}
