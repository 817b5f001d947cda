package io.mcmc.models.basic;

import static io.mcmc.models.basic.Calls.numbers;
import static io.mcmc.models.basic.Calls.table;
import static io.mcmc.models.basic.Calls.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.core.ToolCall;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Integrals that uniform points get wrong, against their closed forms. */
class IntegrateTest {
    private static Result integrate(String bounds, String integrand) {
        ToolCall call = tool("integrate", "integrand " + integrand, "draws 20000");
        for (String bound : bounds.split(" ", -1)) {
            call.option("parameter", bound);
        }
        return call.run().result();
    }

    private static boolean failed(Result result) {
        return result.findings().stream().anyMatch(finding -> finding.severity() == Finding.Severity.FAILURE);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -30<a<30 -30<b<30 -30<c<30 -30<d<30 | exp(-a^2-2*b^2-2*c^2-d^2) | pi^2/2
            -1e12<x<2e12 | exp(-(x-777)^2) | sqrt(pi)
            0<x<2 | 1+3*dnorm(x,0.7,1e-9) | 5
            -90<x<90 -90<y<90 | 3*dnorm(x,30,0.01)*dnorm(y,-5,0.1)-dnorm(x,-60,0.001)*dnorm(y) | 2
            -50<x<50 -50<y<50 | exp(-1e4*(x-y)^2-(x+y)^2) | pi/200
            x | 1/(4+x^2) | pi/2
            x>0 | x^3/(exp(x)-1) | pi^4/15
            0<x<1 | x^-0.9 | 10
            0<x<1 | abs(x-0.4)^-0.6 | (0.4^0.4+0.6^0.4)/0.4
            0<x<1 0<y<1 | 1/sqrt(x*y) | 4
            0<x<1 | 1+1e7*(abs(x-0.6)<1e-7) | 3
            0<x<1 | 1/(exp(x)-1)-1/x+1 | log(exp(1)-1)
            0<x<1 | 1e-300*x | 5e-301
            0<x<600 | exp(x) | exp(600)
            """)
    void theEstimateIsRightAndPrecise(String bounds, String integrand, String closedForm) {
        double truth = Evaluation.constant(Expression.parse(closedForm, "the closed form"));
        Result result = integrate(bounds, integrand);
        double[] row = numbers(table(result, "integral"), 0, 0);
        assertThat(failed(result)).isFalse();
        assertThat(row[0]).isCloseTo(truth, within(4 * row[1]));
        assertThat(row[1] / truth).isStrictlyBetween(0.0, 0.03);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0<x<2 | 1/x
            0<x<1 | 1+1e-9/(1-x)
            0<x<0.5 | 1/(x*log(x))
            0<x<3 | tan(x)
            0<x<1 | exp(1/x)
            0<x<1 0<y<1 | 1+1e-6/abs(x-y)
            -1<x<1 -1<y<1 | 1/(x^2+y^2)
            x>1 | 1/x
            x y | exp(-(x-y)^2)
            """)
    void aDivergentIntegralFailsWithNoEstimate(String bounds, String integrand) {
        Result result = integrate(bounds, integrand);
        assertThat(failed(result)).isTrue();
        assertThat(numbers(table(result, "integral"), 0, 0)[0]).isNaN();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            0<x<1 | (1-x)^-0.95
            0<x<1 0<y<1 | (x+y^2)^-1.6
            """)
    void massThatNoPointCanReachIsAFailure(String bounds, String integrand) {
        assertThat(failed(integrate(bounds, integrand))).isTrue();
    }

    @Test
    void aValueBeyondTheRangeOfDoublesIsGivenAsText() {
        List<Object> row =
                table(integrate("0<x<1", "exp(-5000)*x"), "integral").rows().get(0);
        BigDecimal truth = BigDecimal.valueOf(Math.exp(-500)).pow(10).multiply(new BigDecimal("0.5"));
        double ratio = new BigDecimal((String) row.get(0))
                .divide(truth, MathContext.DECIMAL64)
                .doubleValue();
        double error = new BigDecimal((String) row.get(1))
                .divide(truth, MathContext.DECIMAL64)
                .doubleValue();
        assertThat(ratio).isCloseTo(1, within(4 * error));
        assertThat(error).isCloseTo(Math.sqrt(1 / 3.0 / 20000), within(1e-4));
    }
}
