package example.siteerror;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.mcmc.api.InputException;
import io.mcmc.api.ModelProvider;
import io.mcmc.api.Options;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Support;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.plugin.PluginHome;
import io.mcmc.core.plugin.Plugins;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.Summary;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.prior.PriorFamilies;
import io.mcmc.testkit.Calibration;
import io.mcmc.testkit.Conformance;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SiteErrorTest {
    private static Mcmc mcmc;

    @TempDir
    Path folder;

    @BeforeAll
    static void dropInTheJar(@TempDir Path home) {
        assertThat(Plugins.builtIn().names(ModelProvider.class)).doesNotContain("site-error");
        mcmc = Mcmc.create()
                .withPlugins(Plugins.load(
                        PluginHome.of(Map.of("MCMC_HOME", home.toString())),
                        List.of(Path.of("target/site-error.jar"))));
    }

    private static Fit fit(String csv) {
        Table table = Tables.read(
                new ByteArrayInputStream(csv.getBytes(StandardCharsets.UTF_8)),
                "reads.csv",
                ReadOptions.from(Options.of(ReadOptions.OPTIONS, Map.of())),
                Workers.SERIAL);
        return mcmc.fit("site-error").data(table).seed(1);
    }

    private static double score(Run run, int row, String column) {
        ResultTable scores = run.tables().files().get(0);
        return ((Number) scores.rows().get(row).get(scores.columns().indexOf(column))).doubleValue();
    }

    @Test
    void itConforms() {
        Conformance.check(fit(Simulation.panel(6, 4))).requirePassed();
    }

    @Test
    void thePosteriorIsCalibrated() {
        Map<String, String> priors = new TreeMap<>(Map.of(
                "mu_rate",
                "normal(-6.5,0.5)",
                "sd_rate",
                "gamma(4,8)",
                "mu_shape",
                "normal(1,1)",
                "sd_shape",
                "gamma(2,4)"));
        Calibration.check(
                        random -> {
                            Map<String, Double> truth = new TreeMap<>();
                            priors.forEach((name, prior) -> truth.put(
                                    name,
                                    PriorFamilies.parse(prior, Support.REAL).sample(random)));
                            Fit fit = fit(Simulation.panel(6, 4, truth, random)).option("max-normal-fraction", 1);
                            priors.forEach((name, prior) -> fit.prior(name + "=" + prior));
                            return new Calibration.Trial(fit, truth);
                        },
                        100)
                .requirePassed();
    }

    /** Tight priors fix the hyperparameters, so that a plain grid over one site gives the truth. */
    @ParameterizedTest
    @CsvSource({"'0,1,3,22', 2", "'0,0,1,2', 150", "'', 40"})
    void pValuesAgreeWithAPlainGrid(String normals, int alt) {
        int[] counts = Arrays.stream(normals.split(","))
                .filter(each -> !each.isEmpty())
                .mapToInt(Integer::parseInt)
                .toArray();
        StringBuilder rows = new StringBuilder(Simulation.panel(5, 3) + "x,T,1000," + alt + "\n");
        IntStream.range(0, counts.length).forEach(i -> rows.append("x,N" + i + ",2000," + counts[i] + "\n"));
        Run run = fit(rows.toString())
                .option("tumour", "T")
                .prior("mu_rate=normal(-7,1e-4)")
                .prior("sd_rate=normal(0.8,1e-4)")
                .prior("mu_shape=normal(1,1e-4)")
                .prior("sd_shape=normal(0.5,1e-4)")
                .run();
        double total = 0;
        double tail = 0;
        double mean = 0;
        for (double u = -8; u < 8; u += 0.1) {
            for (double v = -9; v < 7; v += 0.1) {
                double rate = Math.exp(-7 + 0.8 * u);
                double shape = Math.exp(1 + 0.5 * v);
                double weight = Math.exp(-(u * u + v * v) / 2);
                for (int count : counts) {
                    weight *= Math.exp(LogDensities.negativeBinomial(Var.of(count), Var.of(shape), Var.of(2000 * rate))
                            .values()[0]);
                }
                total += weight;
                mean += weight * rate;
                tail += weight * RegularizedBeta.value(1000 * rate / (1000 * rate + shape), alt, shape);
            }
        }
        assertThat(score(run, 0, "p_value")).isCloseTo(tail / total, withinPercentage(0.5));
        assertThat(score(run, 0, "expected")).isCloseTo(1000 * mean / total, withinPercentage(0.1));
        assertThat(score(run, 0, "normals")).isEqualTo(counts.length);
        QuantitySummary rate = run.summary().get("rate[x]");
        assertThat(rate.mean()).isCloseTo(mean / total, within(4 * rate.mcse()));
    }

    @Test
    void eachSampleIsAdjustedAloneAndTheRunKeepsItsScoreFile() throws IOException {
        Path more = Files.writeString(
                folder.resolve("more.csv"),
                Simulation.HEADER + "s1,A,5000,2500\ns2,A,2000,0\ns3,A,2000,1\ns1,B,2000,1\n");
        Path out = folder.resolve("run");
        assertThat(fit(Simulation.panel(40, 8))
                        .option("score", more)
                        .out(out)
                        .run()
                        .convergence()
                        .converged())
                .isTrue();
        Files.delete(more);

        Run run = mcmc.open(out);
        assertThat(score(run, 0, "p_value")).isBetween(Double.MIN_NORMAL, 1e-6);
        assertThat(score(run, 0, "q_value")).isEqualTo(3 * score(run, 0, "p_value"));
        assertThat(score(run, 1, "p_value")).isEqualTo(1);
        assertThat(score(run, 3, "q_value")).isEqualTo(score(run, 3, "p_value"));
        assertThat(Files.readAllLines(out.resolve("scores.csv")))
                .hasSize(5)
                .filteredOn(line -> line.endsWith("true"))
                .hasSize(1);
        QuantitySummary tail = Summary.of(run.select(List.of("tail[s3,A]"), List.of()), Workers.SERIAL)
                .get("tail[s3,A]");
        assertThat(tail.mean()).isCloseTo(score(run, 2, "p_value"), within(4 * tail.mcse()));
    }

    @Test
    void manySitesGetMomentsInPlaceOfDraws() {
        Run run = fit(Simulation.panel(10_001, 2))
                .option("chains", 1)
                .option("warmup", 5)
                .draws(20)
                .run();
        assertThat(run.draws().quantities()).hasSize(4);
        assertThat(run.summary().get("mu_rate").mean()).isCloseTo(-7, within(0.05));
        double meanRate = run.tables().files().get(0).rows().stream()
                .mapToDouble(row -> (Double) row.get(1))
                .average()
                .orElseThrow();
        assertThat(meanRate).isCloseTo(Math.exp(-7 + 0.32), withinPercentage(5));
    }

    @Test
    void droppedRowsAreCounted() {
        Run run = fit(Simulation.panel(6, 3) + "s1,X,0,0\ns2,X,,1\ns3,X,100,50\n")
                .draws(10)
                .run();
        assertThat(String.join(" ", run.record().notes())).contains("depth of 0: 2.", "above 0.2: 1.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            6 | 3 | s1,T,10,11 | the depth is only 10
            6 | 3 | s1,T,10,-1 | whole number
            6 | 3 | s1,T,10.5,1 | whole number
            6 | 3 | s1,N1,10,1 | the same site and sample
            6 | 3 | s1,U,10,1 | no sample 'T'
            6 | 1 | s1,T,10,1 | has 1 and 6
            4 | 3 | s1,T,10,1 | has 3 and 4
            0 | 0 | a,T,9,1 a,N,9,0 b,N,9,0 c,N,9,0 d,N,9,0 e,M,9,0 | no alt read
            """)
    void unfitDataAreRefused(int sites, int samples, String rows, String message) {
        Fit fit = fit(Simulation.panel(sites, samples) + rows.replace(' ', '\n') + "\n");
        if (!message.contains("same")) {
            fit.option("tumour", "T");
        }
        assertThatThrownBy(fit::model).isInstanceOf(InputException.class).hasMessageContaining(message);
    }
}
