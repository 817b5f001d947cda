package io.mcmc.models.changepoint.model;

import io.mcmc.api.Evidence;
import io.mcmc.api.Quantity;
import io.mcmc.api.ResultTable;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.sample.Sorted;
import io.mcmc.sampling.breaks.BreakPosterior;
import io.mcmc.sampling.breaks.BreakPrior;
import io.mcmc.sampling.breaks.Segmentation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The tables that follow a fit's summary. */
final class BreakTables {
    private BreakTables() {}

    static ResultTable breaks(Timeline timeline, BreakLaw law) {
        List<List<Object>> rows = new ArrayList<>();
        for (int j = 0; j < law.breaks(); j++) {
            int mode = law.mode(j);
            rows.add(List.of(
                    j + 1,
                    timeline.label(mode),
                    rounded(law.between(j, mode, mode + 1), 3),
                    timeline.label(law.quantile(j, 0.025)),
                    timeline.label(law.quantile(j, 0.5)),
                    timeline.label(law.quantile(j, 0.975))));
        }
        return new ResultTable(
                "breaks",
                "The first " + timeline.name() + " of each new regime, given " + counted(law.breaks()),
                List.of("break", "likeliest", "probability", "2.5%", "50%", "97.5%"),
                rows);
    }

    /** A cell with a fixed number of decimals, which suits logarithms and probabilities whatever their size. */
    static BigDecimal rounded(double value, int decimals) {
        return BigDecimal.valueOf(value).setScale(decimals, RoundingMode.HALF_EVEN);
    }

    static String counted(int breaks) {
        return breaks == 1 ? "1 break" : breaks + " breaks";
    }

    /** From draws that all have the same number of breaks. */
    static ResultTable regimes(Function<String, List<Quantity>> quantities, List<Segmentation> draws) {
        List<List<Object>> rows = new ArrayList<>();
        int breaks = draws.get(0).breaks();
        for (int j = 0; j <= breaks; j++) {
            List<Quantity> named = quantities.apply(Integer.toString(j + 1));
            for (int q = 0; q < named.size(); q++) {
                double[] values = new double[draws.size()];
                for (int i = 0; i < values.length; i++) {
                    values[i] = draws.get(i).parameters()[j][q];
                }
                Sorted sorted = Sorted.of(values);
                rows.add(List.of(
                        named.get(q).name(), sorted.quantile(0.025), sorted.quantile(0.5), sorted.quantile(0.975)));
            }
        }
        return new ResultTable(
                "regimes",
                "The regimes, given " + counted(breaks) + " (from " + draws.size() + " draws; fit --m " + breaks
                        + " for more)",
                List.of("parameter", "2.5%", "50%", "97.5%"),
                rows);
    }

    static ResultTable evidence(List<BreakPrior> priors, List<Evidence> evidences, BreakPosterior posterior) {
        double[] shares = posterior.shares();
        List<String> columns = List.of("m", "a", "log_evidence", "se", "log_unconditioned", "probability");
        int shown = columns.size() - (priors.size() > 1 ? 0 : 1);
        List<List<Object>> rows = new ArrayList<>();
        for (int choice = 0; choice < priors.size(); choice++) {
            double log = evidences.get(choice).logMarginalLikelihood();
            rows.add(List.<Object>of(
                            priors.get(choice).breaks(),
                            new BigDecimal(Settings.format(priors.get(choice).a())),
                            rounded(log, 3),
                            rounded(evidences.get(choice).standardError(), 3),
                            rounded(log + posterior.logNormaliser(choice), 3),
                            rounded(shares[choice], 4))
                    .subList(0, shown));
        }
        return new ResultTable(
                "evidence",
                "Evidence (log_unconditioned is what MCMCpack's Chib95 aims at)",
                columns.subList(0, shown),
                rows);
    }

    static ResultTable bayesFactors(List<BreakPrior> priors, BreakPosterior posterior) {
        List<String> columns = new ArrayList<>(List.of("m"));
        List<List<Object>> rows = new ArrayList<>();
        for (int first = 0; first < priors.size(); first++) {
            columns.add(Integer.toString(priors.get(first).breaks()));
            List<Object> row = new ArrayList<>(List.of(priors.get(first).breaks()));
            for (int second = 0; second < priors.size(); second++) {
                double log = posterior.quickEvidence(first).logMarginalLikelihood()
                        - posterior.quickEvidence(second).logMarginalLikelihood();
                row.add(rounded(log, 2));
            }
            rows.add(row);
        }
        return new ResultTable("bayes_factors", "Log Bayes factors, row minus column", columns, rows);
    }
}
