package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Finding;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.math.sample.Moments;
import io.mcmc.math.sample.Sorted;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The tables and warnings that follow an assessment's summary. */
final class StockTables {
    /** Above this share of its prior sd, the posterior sd of log K shows that the data say little about it. */
    private static final double PRIOR_BOUND = 0.8;

    private static final double STRAINED = 2;
    private static final int PRIOR_POINTS = 500;

    private StockTables() {}

    static Result of(
            Stock stock, Optional<Projection> projection, Optional<Retrospective> retrospective, Sample sample) {
        List<ResultTable> tables =
                new ArrayList<>(List.of(status(stock.fishery(), sample), kobe(stock.fishery(), sample)));
        List<Finding> findings = new ArrayList<>();
        List<IndexFit> fits = IndexFit.of(stock.fishery(), sample);
        projection.ifPresent(future -> tables.add(future.table(sample)));
        if (fits.isEmpty()) {
            return new Result(tables, findings);
        }
        tables.add(IndexFit.table(fits));
        scaleWarning(stock.assumptions().capacity(), sample).ifPresent(findings::add);
        strainWarning(stock.fishery(), sample).ifPresent(findings::add);
        runsWarning(fits).ifPresent(findings::add);
        retrospective.ifPresent(peels -> {
            tables.addAll(peels.tables());
            findings.addAll(peels.findings());
        });
        return new Result(tables, findings).withFile(IndexFit.byYear(fits));
    }

    private static ResultTable status(Fishery fishery, Sample sample) {
        int last = fishery.lastYear();
        return sample.table(
                "status",
                "Reference points and stock status",
                List.of(
                        "MSY",
                        "Bmsy",
                        "Fmsy",
                        Years.label("B", last),
                        Years.label("B/K", last),
                        Years.label("B/Bmsy", last),
                        Years.label("F/Fmsy", last)));
    }

    private static ResultTable kobe(Fishery fishery, Sample sample) {
        List<String> meanings = List.of(
                "neither overfished nor overfishing",
                "overfished (B < Bmsy) only",
                "overfishing (F > Fmsy) only",
                "overfished and overfishing");
        List<List<Object>> rows = new ArrayList<>();
        for (String colour : Status.QUADRANTS) {
            rows.add(List.of(colour, meanings.get(rows.size()), sample.mean("kobe[" + colour + "]")));
        }
        return new ResultTable(
                "kobe", "Kobe quadrants in " + fishery.lastYear(), List.of("quadrant", "meaning", "probability"), rows);
    }

    private static Optional<Finding> scaleWarning(Unknown capacity, Sample sample) {
        double[] prior = new double[PRIOR_POINTS];
        Arrays.setAll(prior, i -> Math.log(capacity.priorQuantile((i + 0.5) / PRIOR_POINTS)));
        double[] posterior =
                Arrays.stream(sample.thinned(capacity.name())).map(Math::log).toArray();
        double share = Math.sqrt(Moments.variance(posterior) / Moments.variance(prior));
        return share > PRIOR_BOUND
                ? Optional.of(new Finding(
                        Finding.Severity.WARNING,
                        "The posterior sd of log K is " + Math.round(100 * share) + "% of its prior sd, so the prior is"
                                + " setting the stock's scale. Try another prior for K before relying on B or MSY."))
                : Optional.empty();
    }

    /** With enough process error any catch is feasible, so a prior for K in the wrong units need not be refused. */
    private static Optional<Finding> strainWarning(Fishery fishery, Sample sample) {
        double depletion = Sorted.of(sample.thinned(Years.label("B/K", fishery.peakYear())))
                .quantile(0.5);
        return depletion > STRAINED
                ? Optional.of(new Finding(
                        Finding.Severity.WARNING,
                        "To yield the catch of " + fishery.peakYear() + ", the biomass must be about "
                                + Math.round(depletion)
                                + " times K. Check that the prior of K is in the units of the catch column."))
                : Optional.empty();
    }

    private static Optional<Finding> runsWarning(List<IndexFit> fits) {
        List<String> failed = fits.stream()
                .filter(fit -> fit.runsTest().filter(RunsTest::fails).isPresent())
                .map(fit -> fit.index().name())
                .toList();
        return failed.isEmpty()
                ? Optional.empty()
                : Optional.of(new Finding(
                        Finding.Severity.WARNING,
                        "The runs test fails for " + String.join(", ", failed) + ": the residuals keep their sign for"
                                + " years on end. See 'mcmc plot RUN --kind residuals'."));
    }
}
