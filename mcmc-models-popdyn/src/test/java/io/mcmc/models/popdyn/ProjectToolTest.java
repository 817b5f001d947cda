package io.mcmc.models.popdyn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.Table;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.ToolCall;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectToolTest {
    private static final Table STOCK =
            Fits.table("year 1 2 3 4 5 6", "catch 10 12 15 15 12 10", "count 10 9 8.5 7 7 6.5");
    private static final String ASSESSMENT = "--index count --resilience medium --min-ess 2000";

    @TempDir
    Path folder;

    private Result project(String... options) {
        ToolCall call = Mcmc.create()
                .tool("project")
                .option("run", folder.resolve("run").toString())
                .seed(1);
        for (int i = 0; i < options.length; i += 2) {
            call = call.option(options[i], options[i + 1]);
        }
        return call.run().result();
    }

    @Test
    void agreesWithAProjectionMadeInTheFit() {
        Run run = Fits.of("surplus-production", STOCK, ASSESSMENT + " --project-catch 10,18 --project-years 6")
                .out(folder.resolve("run"))
                .run();
        List<List<Object>> rows = Fits.rows(project("project-catch", "18", "project-years", "6"), "projection");
        assertThat(rows).hasSize(6);
        assertThat(rows.get(0).get(2))
                .isEqualTo(Fits.rows(run.tables(), "projection").get(0).get(2));
        double error = 0.5 / Math.sqrt(run.summary().draws());
        Fits.assertMean(run, "green[12,18]", (double) rows.get(5).get(5), error);
        Fits.assertMean(run, "collapsed[12,18]", (double) rows.get(5).get(6), error);
        assertThatThrownBy(() -> project()).hasMessageContaining("--project-catch");
    }

    @Test
    void projectsAPopulationAndFailsOnAnUnconvergedRun() {
        Fits.of("population-growth", STOCK, "--draws 50")
                .out(folder.resolve("run"))
                .run();
        Result result = project("project-years", "3", "threshold", "5");
        assertThat(Fits.rows(result, "projection"))
                .extracting(row -> row.get(0))
                .containsExactly(7, 8, 9);
        assertThat(result.findings()).extracting(Finding::severity).containsExactly(Finding.Severity.FAILURE);
        assertThatThrownBy(() -> project("project-catch", "3")).hasMessageContaining("is for surplus-production");
    }
}
