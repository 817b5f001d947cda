package io.mcmc.models.popdyn;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Figure;
import io.mcmc.api.Illustrated;
import io.mcmc.api.InputException;
import io.mcmc.api.Result;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.Run;
import io.mcmc.core.table.TableBuilder;
import io.mcmc.core.table.Tables;
import io.mcmc.diagnostics.QuantitySummary;
import io.mcmc.models.popdyn.common.Sample;
import java.util.Arrays;
import java.util.List;

/** Short ways to describe fits and to judge their results. */
public final class Fits {
    private static final Mcmc MCMC = Mcmc.create();

    private Fits() {}

    /** The words are those of a command line: options with their values. */
    public static Fit of(String model, Table table, String words) {
        Fit fit = MCMC.fit(model).data(table).seed(1);
        String[] parts = words.isEmpty() ? new String[0] : words.split(" +", -1);
        for (int i = 0; i < parts.length; i += 2) {
            fit = parts[i].equals("--prior")
                    ? fit.prior(parts[i + 1])
                    : fit.option(parts[i].substring(2), parts[i + 1]);
        }
        return fit;
    }

    /** Each column is its name and then its cells, with spaces between. */
    public static Table table(String... columns) {
        TableBuilder builder = Tables.builder();
        for (String column : columns) {
            String[] cells = column.replace("NA", "").split(" ", -1);
            builder.text(cells[0], Arrays.copyOfRange(cells, 1, cells.length));
        }
        return builder.build();
    }

    public static double[] draws(Run run, String name) {
        return new Sample(run.draws(), Workers.SERIAL).all(name);
    }

    public static List<List<Object>> rows(Result result, String table) {
        return result.tables().stream()
                .filter(each -> each.name().equals(table))
                .findFirst()
                .orElseThrow()
                .rows();
    }

    public static List<String> figureNames(Run run) {
        return ((Illustrated) run.model())
                .figures(run.draws(), Workers.SERIAL).stream().map(Figure::name).toList();
    }

    /** Allows four standard errors: the run's together with that of the expected value. */
    public static void assertMean(Run run, String name, double expected, double error) {
        QuantitySummary summary = run.summary().get(name);
        assertThat(summary.mean()).as(name).isCloseTo(expected, within(4 * Math.hypot(summary.mcse(), error)));
    }

    public static void assertRefused(Fit fit, String... parts) {
        assertThatThrownBy(fit::run).isInstanceOf(InputException.class).hasMessageContainingAll(parts);
    }
}
