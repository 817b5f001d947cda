import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.InputException;
import io.mcmc.api.Prior;
import io.mcmc.api.Support;
import io.mcmc.api.Table;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.formula.ModelData;
import io.mcmc.core.request.Config;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.table.Tables;
import io.mcmc.math.prior.PriorFamilies;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Jazzer's target. A reader may accept its input or throw {@link InputException}; all else is a find. */
public final class Fuzz {
    private static final Mcmc MCMC = Mcmc.create().withThreads(1);
    private static final Table TABLE = Tables.builder()
            .numbers("y", 1.5, 2, 0.25, 4, 3, 7)
            .numbers("x", -1, 0, 1, 2, Double.NaN, 1e9)
            .numbers("n", 0, 1, 1, 2, 5, 5)
            .text("g", "a", "b", "c", "a", "b", "c")
            .build();
    private static final Run RUN =
            MCMC.fit("normal").data(TABLE).option("y", "y").draws(10).seed(1).run();
    private static final String READER = System.getProperty("reader");
    private static final Path SCRATCH = Path.of(System.getProperty("scratch"));

    private Fuzz() {}

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        String text = new String(input, StandardCharsets.UTF_8);
        try {
            switch (READER) {
                case "table" -> table(input);
                case "formula" -> formula(text);
                case "density" -> density(text);
                case "derive" -> RUN.select(List.of(), List.of(text)).chains();
                case "prior" -> prior(text);
                case "draws" -> MCMC.source(Files.write(SCRATCH.resolve("draws.csv"), input)).summary();
                case "config" -> Config.read(Files.write(SCRATCH.resolve("fit.yaml"), input));
                default -> throw new IllegalArgumentException("no reader is called " + READER);
            }
        } catch (InputException refusal) {
            require(!refusal.getMessage().isBlank(), "a refusal gives its reason");
        }
    }

    private static void table(byte[] input) {
        Table table = Tables.read(new ByteArrayInputStream(input), "input", ReadOptions.DEFAULT, MCMC.workers());
        for (String name : table.names()) {
            Column column = table.column(name);
            require(column.verbatimFactor().codes().length == table.rows(), "every row has a level");
            column.times();
            column.factor();
            require(!column.isNumeric() || column.numbers().length == table.rows(), "every row has a number");
        }
    }

    private static void formula(String text) {
        Design design = new ModelData(TABLE, Map.of(), note -> {}).design(text);
        for (int column = 0; column < design.columnNames().size(); column++) {
            require(Arrays.stream(design.column(column)).allMatch(Double::isFinite), "a model matrix is finite");
        }
    }

    /** The first line declares a parameter, and the rest is its log density. */
    private static void density(String text) {
        int end = text.indexOf('\n');
        MCMC.fit("density")
                .data(TABLE)
                .option("parameter", end < 0 ? "p" : text.substring(0, end))
                .option("log-density", text.substring(end + 1))
                .model();
    }

    private static void prior(String text) {
        for (Support support : List.of(Support.REAL, Support.POSITIVE, Support.UNIT)) {
            Prior prior = PriorFamilies.parse(text, support);
            double median = prior.quantile(0.5);
            require(!Double.isNaN(median), "a prior has a median");
            require(!Double.isNaN(prior.logDensity(median)), "a prior has a density at its median");
        }
    }

    private static void require(boolean holds, String claim) {
        if (!holds) {
            throw new AssertionError(claim);
        }
    }
}
