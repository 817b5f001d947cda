package example.siteerror;

import example.siteerror.Study.Tumour;
import io.mcmc.api.Draws;
import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.sample.Chains;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tumours' p-values and calls, and the moments of sites whose draws are not kept. */
final class Scores {
    private static final List<String> COLUMNS =
            List.of("site", "sample", "depth", "alt", "normals", "expected", "p_value", "q_value", "call");
    private static final int MOST_SHOWN = 30;

    private final SiteErrorModel model;
    private final List<Tumour> tumours;
    private final double[] pValues;
    private final double[] qValues;
    private final Population[] rates;
    private final Population[] shapes;

    Scores(SiteErrorModel model, Draws draws, Workers workers) {
        this.model = model;
        Panel panel = model.study().panel();
        tumours = model.study().tumours();
        pValues = new double[tumours.size()];
        qValues = new double[tumours.size()];
        rates = new Population[panel.sites()];
        shapes = new Population[panel.sites()];
        Populations populations = populations(draws, panel.sites());
        Map<Integer, List<Integer>> bySite = grouped(Tumour::site);
        workers.forEach(panel.sites(), site -> integrate(site, bySite.getOrDefault(site, List.of()), populations));
        grouped(Tumour::sample).values().forEach(this::adjust);
    }

    /** Evenly spaced draws. The more sites there are, the less the hyperparameters vary, and the fewer draws serve. */
    private static Populations populations(Draws draws, int sites) {
        double[][] pooled = new double[Hyperpriors.COUNT][];
        Arrays.setAll(pooled, i -> Chains.pooled(draws.values(i)));
        double[][] all = Matrices.transpose(pooled);
        int count = Math.min(all.length, Math.max(16, Math.min(1000, 120_000 / sites)));
        return Populations.of(IntStream.range(0, count)
                .mapToObj(i -> Population.both(all[(int) ((i + 0.5) * all.length / count)]))
                .toList());
    }

    private <K> Map<K, List<Integer>> grouped(Function<Tumour, K> key) {
        return IntStream.range(0, tumours.size())
                .boxed()
                .collect(Collectors.groupingBy(row -> key.apply(tumours.get(row))));
    }

    private void integrate(int site, List<Integer> rows, Populations populations) {
        if (rows.isEmpty() && model.storesSites()) {
            return;
        }
        SiteGrid.Fineness fineness = new SiteGrid.Fineness(1.25, 10, model.storesSites() ? 1 : 2);
        SiteGrid grid = new SiteGrid(
                model.study().panel(), site, rows.stream().map(tumours::get).toList(), populations, fineness);
        rates[site] = grid.moments((logRate, logShape) -> Math.exp(logRate));
        shapes[site] = grid.moments((logRate, logShape) -> Math.exp(logShape));
        for (int i = 0; i < rows.size(); i++) {
            pValues[rows.get(i)] = grid.pValue(i);
        }
    }

    /** Benjamini and Hochberg (1995), over one sample's rows. */
    private void adjust(List<Integer> rows) {
        List<Integer> ranked = byPValue(rows.stream());
        double least = 1;
        for (int rank = ranked.size(); rank >= 1; rank--) {
            int row = ranked.get(rank - 1);
            least = Math.min(least, pValues[row] * ranked.size() / rank);
            qValues[row] = least;
        }
    }

    private List<Integer> byPValue(Stream<Integer> rows) {
        return rows.sorted(Comparator.comparingDouble(row -> pValues[row])).toList();
    }

    Result result() {
        Result result = tumours.isEmpty() ? new Result(List.of(), List.of()) : calls();
        if (model.storesSites()) {
            return result;
        }
        List<List<Object>> rows = IntStream.range(0, rates.length)
                .mapToObj(site -> List.<Object>of(
                        model.study().sites().get(site),
                        rates[site].mean(),
                        rates[site].sd(),
                        shapes[site].mean(),
                        shapes[site].sd()))
                .toList();
        return result.withFile(new ResultTable(
                "sites",
                "Each site's posterior",
                List.of("site", "rate_mean", "rate_sd", "shape_mean", "shape_sd"),
                rows));
    }

    private Result calls() {
        List<Integer> all = IntStream.range(0, tumours.size()).boxed().toList();
        List<Integer> called = byPValue(all.stream().filter(this::isCalled));
        Finding count = new Finding(
                Finding.Severity.NOTE,
                "Called " + called.size() + " of " + all.size() + " rows at a false discovery rate of " + model.fdr()
                        + ". All are in the run's scores.csv.");
        ResultTable shown =
                table("calls", "The strongest calls", called.subList(0, Math.min(MOST_SHOWN, called.size())));
        return new Result(called.isEmpty() ? List.of() : List.of(shown), List.of(count))
                .withFile(table("scores", "Every tumour row", all));
    }

    private boolean isCalled(int row) {
        return qValues[row] <= model.fdr();
    }

    private ResultTable table(String name, String title, List<Integer> rows) {
        return new ResultTable(
                name, title, COLUMNS, rows.stream().map(this::cells).toList());
    }

    private List<Object> cells(int row) {
        Tumour tumour = tumours.get(row);
        return List.of(
                model.study().sites().get(tumour.site()),
                tumour.sample(),
                tumour.depth(),
                tumour.alt(),
                model.study().panel().totals(tumour.site()).rows(),
                tumour.depth() * rates[tumour.site()].mean(),
                pValues[row],
                qValues[row],
                isCalled(row));
    }
}
