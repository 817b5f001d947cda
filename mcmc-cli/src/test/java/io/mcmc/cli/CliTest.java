package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.ModelProvider;
import io.mcmc.core.Mcmc;
import io.mcmc.core.plugin.Found;
import io.mcmc.core.plugin.Plugins;
import io.mcmc.core.text.Fields;
import io.mcmc.core.text.Json;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.diagnostics.text.Digits;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CliTest {
    private static final String FIT = "fit linear --data @d.csv --formula 'y ~ x' --prior weak --seed 3 ";
    private static final String EXAMPLES = " --plugin ../examples/plugins";

    @TempDir
    Path folder;

    @BeforeEach
    void writeData() throws IOException {
        StringBuilder rows = new StringBuilder("y,x,g\nNA,1,a\n");
        for (int i = 0; i < 24; i++) {
            rows.append(i / 2.0 + i * 7 % 5).append(',').append(i).append(i % 2 == 0 ? ",a\n" : ",b\u001b[2J\n");
        }
        Files.writeString(folder.resolve("d.csv"), rows);
    }

    private Outcome mcmc(String line) {
        return Outcome.of(folder, line);
    }

    @Test
    void aFitPrintsWhatSummaryPrintsLater() {
        String printed = mcmc(FIT + "--out @run").done();
        assertThat(printed)
                .contains("Priors", "seed 3", "(Intercept)", "Converged")
                .containsPattern("1 .*row.* missing|missing.*1");
        assertThat(printed).startsWith(mcmc("summary @run").done());
        assertThat(mcmc(FIT + "--out @run --force --quiet")).isEqualTo(new Outcome(0, "", ""));
    }

    @Test
    void theExportHasEveryDigitAndTheSummarysMean() throws IOException {
        mcmc(FIT + "--out @run --mcmc 300 --chains 2").done();
        List<String> lines = mcmc("export @run --select x").done().lines().toList();
        assertThat(lines).hasSize(601).startsWith(".chain,.iteration,x");
        double[][] stored = Mcmc.create().open(folder.resolve("run")).draws().values(1);
        assertThat(lines.get(600)).startsWith("2,300,");
        assertThat(Double.parseDouble(lines.get(600).substring(6))).isEqualTo(stored[1][299]);
        Fields json = Json.read(mcmc("summary @run --json").done().getBytes(StandardCharsets.UTF_8));
        assertThat(Double.parseDouble(json.object("parameters").object("x").text("mean")))
                .isCloseTo(
                        Stream.of(stored)
                                .flatMapToDouble(Arrays::stream)
                                .average()
                                .orElseThrow(),
                        within(1e-12));

        mcmc("export @run --format coda --out @coda").done();
        assertThat(Files.readAllLines(folder.resolve("coda/CODAindex.txt"))).contains("x 301 600");
        assertThat(Files.readAllLines(folder.resolve("coda/CODAchain2.txt")).get(599))
                .isEqualTo("300 " + lines.get(600).substring(6));
        assertThat(mcmc("export @run --out @d.csv").err()).contains("--force");
    }

    @Test
    void aConfigurationAndARecordRepeatAFit() throws IOException {
        mcmc(FIT + "--out @run").done();
        String draws = mcmc("export @run").done();
        Files.writeString(
                folder.resolve("fit.yaml"),
                "model: MCMCregress\ndata: d.csv\nformula: y ~ x\nprior: [weak]\nseed: 9\n");
        mcmc("fit --config @fit.yaml --seed 3 --out @yaml").done();
        Files.delete(folder.resolve("d.csv"));
        mcmc("fit --config @run/run.json --out @again").done();
        assertThat(List.of(mcmc("export @yaml").done(), mcmc("export @again").done()))
                .containsOnly(draws);
    }

    @Test
    void tooFewDrawsExitThreeUntilTheRunIsExtended() {
        Outcome few = mcmc(FIT + "--out @run --draws 20 --quiet");
        assertThat(few.status()).isEqualTo(3);
        assertThat(few.err()).contains("Not converged");
        assertThat(mcmc("resume @run --min-ess 500").done()).contains("Converged");
        assertThat(mcmc("evidence @run --json").done()).contains("log_marginal_likelihood", "\"se\"", "method");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "fitt|Did you mean 'fit'",
                "linear|mcmc fit linear",
                "fit liner|Did you mean 'linear'",
                "fit linear --form y~x|Did you mean '--f",
                "fit linear --data @d.csv --formula y ~ x|'~' was not expected",
                "fit linear --data @d.csv --formula|--formula needs a value",
                "fit linear --data @d.csv --formula y~x --seed 1 --seed 2|given 2 times",
                "fit linear --data @d.csv --formula y~x --chains -1|at least 1",
                "fit linear --data @d.csv --formula y~x --draws 9 --min-ess 9|--draws fixes the length",
                "fit linear --data @d.csv --formula y~x --out @|not a run",
                "fit --config @d.csv|d.csv",
                "resume @none|There is no run",
                "export|Usage: mcmc export RUN",
                "plugin lst|Did you mean 'list'"
            })
    void badUsageExitsTwoWithTheMend(String line, String message) {
        Outcome outcome = mcmc(line);
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.out()).isEmpty();
        assertThat(outcome.err()).contains(message).doesNotContain("Exception");
        assertThat(mcmc(line.replaceFirst("^\\S+", "$0 --debug")).err()).contains("InputException");
    }

    @Test
    void noOutputCarriesAControlCharacterFromTheData() throws IOException {
        Files.writeString(
                folder.resolve("c.csv"),
                "y,g\n1,a\n2,a\n4,a\n3,b\u001b[2J\u009b\n6,b\u001b[2J\u009b\n5,b\u001b[2J\u009b\n");
        String fit = mcmc("fit linear --data @c.csv --formula 'y ~ g' --seed 1 --out @c")
                .done();
        mcmc("export @c --format coda --out @coda").done();
        mcmc("predict @c --out @p.csv").done();
        assertThat(List.of(
                        fit,
                        mcmc("export @c").done(),
                        mcmc("summary @c --json").done(),
                        mcmc("effects @c").done(),
                        Files.readString(folder.resolve("coda/CODAindex.txt")),
                        Files.readString(folder.resolve("p.csv")),
                        Files.readString(folder.resolve("c/run.json"))))
                .allSatisfy(text -> assertThat(text).contains("[2J").doesNotContain("\u001b", "\u009b"));
    }

    @Test
    void groupsAreShownTogetherAndTheirLabelsCannotSteerTheTerminal() {
        assertThat(mcmc(FIT + "--by g --out @run").done())
                .contains("2 of 2 groups converged")
                .doesNotContain("\u001b");
        assertThat(mcmc("summary @run --select x").done()).containsPattern("\na +x .*\nb\\S+ +x ");
        assertThat(mcmc("export @run").err()).contains("a run for each group");
    }

    @Test
    void partsAreMergedIntoTheWholeRun() {
        mcmc(FIT + "--draws 200 --out @whole").done();
        mcmc(FIT + "--draws 200 --chain-ids 3 --out @a").done();
        mcmc(FIT + "--draws 200 --chain-ids 1-2,4 --out @b").done();
        mcmc("merge @a @b --out @merged").done();
        assertThat(mcmc("export @merged").done())
                .isEqualTo(mcmc("export @whole").done());
    }

    @Test
    void everyCommandAndModelHasHelp() {
        Commands.NAMES.forEach(name -> assertThat(mcmc(name + " --help").done()).startsWith("Usage: mcmc " + name));
        for (Found<ModelProvider> found : Plugins.builtIn().all(ModelProvider.class)) {
            String help = mcmc("fit " + found.plugin().name() + " --help").done();
            assertThat(help).contains("--min-ess");
            found.plugin().options().forEach(option -> assertThat(help).contains("--" + option.name()));
        }
        assertThat(mcmc("completion").done()).contains("logit", "--min-ess", "complete -F");
    }

    @Test
    void theExamplePluginsWorkAsBuiltInOnesDo() {
        for (String name : List.of("lifetimes", "autoregressive", "repeats")) {
            assertThat(mcmc("plugin check ../examples/plugins --model " + name).done())
                    .containsPattern("PASSED +determinism")
                    .doesNotContain("FAILED");
        }
        assertThat(mcmc("bayes --chance 0.2 --likelihood-ratio 4" + EXAMPLES).done())
                .containsPattern("0\\.20* +0\\.50*");
        mcmc("fit lifetimes --times 2,3,4 --sampler autoregressive --seed 1 --out @run" + EXAMPLES)
                .done();
        QuantitySummary rate =
                Mcmc.create().open(folder.resolve("run")).summary().get("rate");
        assertThat(rate.mean()).isCloseTo(4.0 / 10, within(4.5 * rate.mcse()));
    }

    @ParameterizedTest
    @CsvSource({"two-cohorts,fish", "smooth-trend,lake", "oral-dose,dose", "growth-lines,seedlings"})
    void theExampleModelsPassTheirChecks(String name, String data) {
        assertThat(mcmc("plugin check ../examples/plugins --trials 0 --model " + name + " --data ../examples/data/"
                                + data + ".csv")
                        .done())
                .containsPattern("PASSED +gradient")
                .containsPattern("PASSED +pointwise");
    }

    @Test
    void evaluateGivesTheDensityAndDerivedQuantitiesOfEachRow() throws IOException {
        String model = " lifetimes --times 2,3,4 --plugin ../examples/plugins/Lifetimes.java";
        Files.writeString(folder.resolve("at.csv"), "rate\n0.5\n-1");
        Outcome outcome = mcmc("evaluate" + model + " --at @at.csv");
        List<String> lines = outcome.out().lines().toList();
        assertThat(lines).hasSize(3).startsWith(".log_density,median_life").endsWith("-Inf,NA");
        assertThat(Stream.of(lines.get(1).split(",", -1))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .containsExactly(new double[] {3 * Math.log(0.5) - 10 * 0.5, 2 * Math.log(2)}, within(1e-12));
        assertThat(outcome.err()).contains("draw 2 (rate = -1.0)");

        mcmc("fit" + model + " --seed 1 --draws 300 --out @run").done();
        assertThat(mcmc("evaluate" + model + " --at @run").done().replaceAll("(?m)^[^,]*,", ""))
                .isEqualTo(mcmc("export @run --select median_life").done().replaceAll("(?m)^[^,]*,[^,]*,", ""));
        Files.writeString(folder.resolve("other.csv"), "rat\n1\n");
        assertThat(mcmc("evaluate" + model + " --at @other.csv").err()).contains("no rate");
        assertThat(mcmc("evaluate linear --data @d.csv --formula y~x --at @run").err())
                .contains("cannot be evaluated");
    }

    @Test
    void aPluginThatThrowsIsNamed() throws IOException {
        String source = Files.readString(Path.of("../examples/plugins/Lifetimes.java"));
        Files.writeString(
                folder.resolve("Lifetimes.java"),
                source.replace("return model.build();", "throw new IllegalStateException(\"boom\");"));
        Outcome outcome = mcmc("fit lifetimes --times 2 --plugin @Lifetimes.java");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err())
                .contains("the plugin", "Lifetimes.java", "boom")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({
        "1.23456,0.5,1.23",
        "1.23456,0.1,1.235",
        "123456.7,900,123457",
        "1000000000.26,1,1000000000.26",
        "1.234e-150,5e-151,1.23e-150",
        "1.234e150,5e149,1.23e150",
        "-0.001,1,0.00",
        "7,0,7",
        "NaN,1,-"
    })
    void digitsSuitTheSpread(double value, double sd, String text) {
        assertThat(Digits.within(value, sd)).isEqualTo(text);
    }
}
