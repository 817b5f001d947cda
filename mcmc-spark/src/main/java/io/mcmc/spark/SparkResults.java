package io.mcmc.spark;

import io.mcmc.api.InputException;
import io.mcmc.core.Run;
import io.mcmc.core.store.GroupOutcome;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The summaries and draws of a finished fit. Close it to free the executors' disks. */
public final class SparkResults implements AutoCloseable {
    private final SparkSession spark;
    private final JavaRDD<Estimate> estimates;
    private final long seed;
    private final boolean withDraws;
    private final List<Verdict> verdicts;

    /**
     * How one group's fit ended.
     *
     * @param group empty for a fit without groups
     * @param message why it failed or did not converge, and any warnings
     * @param notes what its fit would have printed besides, such as the count of dropped rows
     */
    public record Verdict(String group, GroupOutcome.Status status, String message, String notes) {
        /** With no notes. */
        public Verdict(String group, GroupOutcome.Status status, String message) {
            this(group, status, message, "");
        }
    }

    SparkResults(SparkSession spark, JavaRDD<Estimate> estimates, long seed, boolean withDraws) {
        this.spark = spark;
        this.estimates = estimates;
        this.seed = seed;
        this.withDraws = withDraws;
        Tasks.compute(estimates);
        verdicts = gathered()
                .filter(each -> each.first)
                .map(each -> new String[] {each.group, each.status.name(), each.message, each.notes})
                .collect()
                .stream()
                .map(cells -> new Verdict(cells[0], GroupOutcome.Status.valueOf(cells[1]), cells[2], cells[3]))
                .sorted(Comparator.comparing(Verdict::group))
                .toList();
    }

    /** Those of a single run, as one group whose label is empty. They pass through the driver's memory. */
    public static SparkResults of(SparkSession spark, Run run, boolean withDraws) {
        List<Estimate> estimates = Estimate.of("", () -> run, withDraws);
        int tasks = Math.min(estimates.size(), SparkFit.tasks(spark));
        return new SparkResults(spark, SparkFit.context(spark).parallelize(estimates, tasks), run.seed(), withDraws);
    }

    /** The seed that repeats the fit. */
    public long seed() {
        return seed;
    }

    /** One for each group, in order of label. */
    public List<Verdict> verdicts() {
        return verdicts;
    }

    /** Whether every group was fitted and has converged. */
    public boolean converged() {
        return verdicts.stream().allMatch(each -> each.status() == GroupOutcome.Status.CONVERGED);
    }

    /** A row for each group and quantity, and a row of nulls for each group that failed. */
    public Dataset<Row> summary() {
        long seedOfRun = seed;
        return spark.createDataFrame(gathered().map(each -> each.summaryRow(seedOfRun)), Estimate.SUMMARY);
    }

    /** A row for each group, quantity and chain, whose array {@code draws} is in the order of sampling. */
    public Dataset<Row> draws() {
        if (!withDraws) {
            throw new InputException("This fit kept no draws. Run it again without summaryOnly.");
        }
        return spark.createDataFrame(gathered().flatMap(Estimate::drawRows), Estimate.DRAWS);
    }

    /**
     * Writes the Parquet tables {@code draws}, if they were kept, and then {@code summary}. Nothing is ever replaced.
     *
     * @param folder on any file system that Spark knows and all executors share
     */
    public void write(String folder) {
        if (withDraws) {
            draws().write().parquet(folder + "/draws");
        }
        summary().write().parquet(folder + "/summary");
    }

    /** Reading results is quick, so it takes one task, and makes one file, for each core of the cluster. */
    private JavaRDD<Estimate> gathered() {
        return estimates.coalesce(spark.sparkContext().defaultParallelism());
    }

    @Override
    public void close() {
        estimates.unpersist(false);
    }
}
