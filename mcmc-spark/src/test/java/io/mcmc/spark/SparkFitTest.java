package io.mcmc.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.InputException;
import io.mcmc.core.Destination;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SparkFitTest {
    private static final String FORMULA = "y ~ x + gear";
    private static SparkSession spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        // Kryo is the fussier serialiser. The cluster check uses the default one.
        spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 3)
                .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                .getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    /** Interleaved stocks, of which the third has no response and the first has gears that look like numbers. */
    private Path catches() throws IOException {
        java.util.Random random = new java.util.Random(1);
        StringBuilder text = new StringBuilder("stock,y,x,gear\n");
        for (int row = 0; row < 120; row++) {
            int stock = row % 4 + 1;
            String gear = (stock == 1 ? "" : "net") + (1 + random.nextInt(3));
            text.append(stock + "," + (stock == 3 ? "" : random.nextInt(9)) + "," + random.nextGaussian() + "," + gear
                    + "\n");
        }
        return Files.writeString(folder.resolve("catches.csv"), text);
    }

    private Dataset<Row> dataset() throws IOException {
        return spark.read()
                .schema("stock double, y int, x double, gear string")
                .option("header", true)
                .csv(catches().toString());
    }

    private Fit local(String name) throws IOException {
        return Mcmc.create()
                .fit("poisson")
                .data(catches())
                .formula(FORMULA)
                .seed(7)
                .draws(600)
                .out(folder.resolve(name));
    }

    private static SparkFit poisson() {
        return new SparkFit(spark, "poisson")
                .option("formula", FORMULA)
                .option("seed", 7)
                .option("draws", 600);
    }

    private int submit(ByteArrayOutputStream out, Object... words) throws IOException {
        return new Submit(() -> spark, new PrintStream(out, true, StandardCharsets.UTF_8))
                .run(Arrays.stream(words).map(Object::toString).toList());
    }

    @Test
    void groupsOfADatasetEqualTheLocalRun() throws IOException {
        Path local = local("local").option("by", "stock").runGroups().folder();

        try (SparkResults results =
                poisson().data(dataset()).option("by", "stock").runGroups()) {
            assertThat(LocalTwin.requireSame(results.summary(), results.draws(), local))
                    .isEqualTo(3 * 4 * 4 * 600);
            assertThat(results.converged()).isFalse();
        }
    }

    @Test
    void groupsOfADatasetShareTheirBasesAndTellOfAbsentLevels() throws IOException {
        String formula = "y ~ scale(x) + gear";
        Path local = Mcmc.create()
                .fit("poisson")
                .data(catches())
                .formula(formula)
                .seed(7)
                .draws(600)
                .out(folder.resolve("local"))
                .option("by", "stock")
                .runGroups()
                .folder();

        try (SparkResults results = new SparkFit(spark, "poisson")
                .data(dataset())
                .option("formula", formula)
                .option("seed", 7)
                .option("draws", 600)
                .option("by", "stock")
                .runGroups()) {
            assertThat(LocalTwin.requireSame(results.summary(), results.draws(), local))
                    .isPositive();
            assertThat(results.verdicts().get(1).notes()).contains("No row has '1', the baseline of gear");
        }
    }

    @Test
    void aSubmittedFileGivesParquetAndListsTheGroupThatFailed() throws IOException {
        Path local = local("local").option("by", "stock").runGroups().folder();
        Path out = folder.resolve("out");
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        Object[] words = {
            "poisson",
            "--data",
            catches(),
            "--formula",
            FORMULA,
            "--by",
            "stock",
            "--seed",
            7,
            "--mcmc",
            600,
            "--out",
            out
        };

        assertThat(submit(printed, words)).isEqualTo(3);

        assertThat(printed.toString(StandardCharsets.UTF_8)).contains("3 (failed): ", "of 4, with seed 7");
        assertThatThrownBy(() -> submit(printed, words)).hasMessageContaining("exists already");
        assertThat(LocalTwin.requireSame(spark, out.toString(), local)).isPositive();
    }

    @Test
    void chainsOfADatasetEqualTheLocalRun() throws IOException {
        local("local").run();

        Run merged = poisson().data(dataset()).runChains(Destination.folder(folder.resolve("merged"), false));

        try (SparkResults results = SparkResults.of(spark, merged, true)) {
            assertThat(LocalTwin.requireSame(results.summary(), results.draws(), folder.resolve("local")))
                    .isPositive();
        }
    }

    @Test
    void aPluginIsSentToTheTasks() {
        Run run = new SparkFit(spark, "lifetimes")
                .plugin(Path.of("../examples/plugins/Lifetimes.java"))
                .option("times", "12,30,7")
                .option("seed", 1)
                .option("draws", 1000)
                .runChains(Destination.folder(folder.resolve("run"), false));

        QuantitySummary rate = run.summary().get("rate");
        double conjugateMean = (1 + 3.0) / (1 + 49);
        assertThat(Math.abs(rate.mean() - conjugateMean)).isLessThan(4 * rate.mcse());
    }

    @Test
    void badInputIsRefusedInTheUsersTerms() throws IOException {
        Dataset<Row> rows = dataset();
        Destination run = Destination.folder(folder.resolve("run"), false);

        refuses(() -> poisson().data(rows).option("by", "stok").runGroups(), "no column 'stok'");
        refuses(() -> poisson().data(rows).option("by", "y").runGroups(), "Row 3 of the Dataset has no 'y'");
        refuses(() -> poisson().data(rows.drop("x")).option("by", "stock").runGroups(), "No group can be fitted");
        refuses(() -> poisson().data(rows.drop("x")).runChains(run), "'x'");
        refuses(() -> poisson().data(rows).option("sed", 1).runChains(run), "no option --sed");
        refuses(() -> poisson().data(rows).option("data", "a.csv").runChains(run), "rows come from Spark");
        refuses(() -> poisson().plugin(folder.resolve("absent.jar")).runChains(run), "absent.jar");
        refuses(() -> new SparkFit(spark, "poisson").runChains(run), "need --draws");
    }

    private static void refuses(Runnable call, String message) {
        assertThatThrownBy(call::run).isInstanceOf(InputException.class).hasMessageContaining(message);
    }
}
