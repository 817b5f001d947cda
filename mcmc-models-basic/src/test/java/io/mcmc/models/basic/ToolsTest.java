package io.mcmc.models.basic;

import static io.mcmc.models.basic.Calls.numbers;
import static io.mcmc.models.basic.Calls.table;
import static io.mcmc.models.basic.Calls.tool;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.InputException;
import io.mcmc.api.Result;
import io.mcmc.core.ToolCall;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ToolsTest {
    private static final String TUMOUR = "matrix 0.9,0.05,0.05;0.15,0.8,0.05;0,0.2,0.8";

    private static Result result(String name, String... options) {
        return tool(name, options).run().result();
    }

    @Test
    void theTumourChainReachesItsStationaryDistribution() {
        Result result = result("markov", TUMOUR, "states D,M,I", "initial 0.3,0.6,0.1", "steps 10");
        assertThat(numbers(table(result, "steps"), 3, 1))
                .containsExactly(new double[] {0.429375, 0.4128125, 0.1578125}, within(1e-14));
        assertThat(numbers(table(result, "steps"), 10, 1))
                .containsExactly(new double[] {0.4811262703, 0.3245050812, 0.1943686485}, within(1e-10));
        assertThat(numbers(table(result, "stationary"), 0, 1))
                .containsExactly(new double[] {0.48, 0.32, 0.2}, within(1e-14));
        assertThat(result.findings().get(0).message()).startsWith("The limit is independent");
    }

    @Test
    void manyStepsAreTakenBySquaring() {
        Result result = result("markov", "matrix 0,1;1,0", "initial 1", "steps 1000000001");
        assertThat(numbers(table(result, "steps"), 0, 1)).containsExactly(0, 1);
        assertThat(result.findings().get(0).message()).contains("period 2");
    }

    @Test
    void eachClosedClassHasItsOwnDistribution() {
        Result result = result("markov", "matrix 1,0,0,0;0.5,0,0.5,0;0,0,0.5,0.5;0,0,1,0");
        assertThat(table(result, "classes").rows())
                .extracting(row -> row.get(2))
                .containsExactly(true, false, true);
        assertThat(numbers(table(result, "stationary"), 1, 1))
                .containsExactly(new double[] {0, 0, 2 / 3.0, 1 / 3.0}, within(1e-14));
        assertThat(result.findings().get(0).message()).contains("depends on the start");
    }

    @Test
    void aPathVisitsStatesAsOftenAsTheyAreDue(@TempDir Path folder) throws IOException {
        Path matrix = Files.writeString(folder.resolve("p.csv"), "dry,wet\n0.75,0.25\n0.75,0.25\n");
        Result result = tool("markov", "matrix " + matrix, "initial wet", "simulate 30000")
                .out(folder.resolve("out"))
                .run()
                .result();
        assertThat(numbers(table(result, "visits"), 0, 2)).containsExactly(new double[] {0.75, 0.75}, within(0.01));
        assertThat(Files.readAllLines(folder.resolve("out/path.csv")))
                .hasSize(30002)
                .startsWith("step,state", "0,wet");
    }

    @Test
    void hitOrMissFindsPi() {
        double[] row = numbers(
                table(result("integrate", "parameter -1<x<1", "parameter -1<y<1", "region x^2 + y^2 <= 1"), "integral"),
                0,
                0);
        assertThat(row[0]).isCloseTo(Math.PI, within(4 * 0.00164));
        assertThat(row[1]).isCloseTo(0.00164, within(1e-5));
    }

    @Test
    void anIntegrandIsZeroOutsideItsRegion() {
        double[] row = numbers(
                table(
                        result("integrate", "parameter -1<x<1", "region x>0", "integrand sqrt(x)", "draws 1e5"),
                        "integral"),
                0,
                0);
        assertThat(row[0]).isCloseTo(2 / 3.0, within(4 * row[1]));
        assertThat(row[1]).isCloseTo(2 * Math.sqrt((0.25 - 1 / 9.0) / 1e5), within(5e-5));
    }

    @Test
    void noHitsStillGiveAnInterval() {
        double[] row =
                numbers(table(result("integrate", "parameter 0<x<1", "region x>2", "draws 100"), "integral"), 0, 0);
        assertThat(row).startsWith(new double[] {0, 0, 0, 3.8415 / 103.8415}, within(1e-5));
    }

    @Test
    void rejectionDrawsTheDensityAndEstimatesItsIntegral() {
        ToolCall.Output output = tool(
                        "reject",
                        "parameter 0<x<1",
                        "log-density log(6*x*(1-x))",
                        "proposal x=uniform(0,1)",
                        "bound 1.5")
                .run();
        Calls.assertMoments(output.run().orElseThrow(), "x", 0.5, Math.sqrt(0.05));
        double[] row = numbers(table(output.result(), "acceptance"), 0, 2);
        assertThat(row[0]).isCloseTo(2 / 3.0, within(4 * row[2] / 1.5));
        assertThat(row[1]).isCloseTo(1, within(4 * row[2]));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            markov | matrix 0.9,0.5;0.1,0.5 | transpose
            markov | matrix 1.1,-0.1;0.5,0.5 | -0.1
            markov | matrix 0.5,0.5,0;0.5,0.5,0 | square
            markov | matrix 0,1;1,0 & initial 0.5,0.4 & steps 1 | must sum to 1
            integrate | parameter x>0 & region x<1 | both bounds
            integrate | parameter -1<x<1 & integrand log(x) | not finite
            reject | parameter 0<x<1 & log-density log(6*x*(1-x)) & proposal x=uniform(0,1) & bound 1.4 | too small
            reject | parameter 0<x<1 & log-density log(1+9*exp(-1e14*(x-0.7)^2)) & proposal x=uniform(0,1) & bound 2 | too small
            reject | parameter x & log-density log(dnorm(x)+dnorm(x,14,0.1)) & proposal x=normal(0,2) & bound 3 | too small
            reject | parameter x & log-density dt(x,30,log=TRUE) & proposal x=normal(0,2) & bound 3 | too small
            reject | parameter x & log-density -x^2 & proposal x=exponential(1) & bound 9 | never proposes
            reject | parameter 0<x<1 & log-density -99 & proposal x=uniform(0,1) & bound 1 | in a row
            """)
    void unfitInputIsRefused(String name, String options, String message) {
        assertThatThrownBy(tool(name, options.split(" & "))::run)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
