package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Finding;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Support;
import io.mcmc.api.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Refits that drop 0, 1, 2 ... final years, and Mohn's (1999) rho of the later ones against the first. */
record Retrospective(int firstYear, List<Peel> peels) {
    /** The range of rho for biomass that Hurtado-Ferro et al. (2015) accept for long-lived stocks. */
    private static final Support ACCEPTED = new Support(-0.15, 0.20);

    static Retrospective of(Stock stock, int count, Workers workers) {
        return new Retrospective(
                stock.fishery().firstYear(),
                IntStream.rangeClosed(0, count)
                        .mapToObj(dropped -> Peel.of(stock, dropped, workers))
                        .toList());
    }

    /** A year without a catch has no relative error in its harvest rate, and is left out; NaN if all are. */
    double rho(int quantity) {
        double[] full = peels.get(0).medians()[quantity];
        return peels.stream()
                .skip(1)
                .filter(peel -> full[peel.years() - 1] > 0)
                .mapToDouble(peel -> peel.last(quantity) / full[peel.years() - 1] - 1)
                .average()
                .orElse(Double.NaN);
    }

    int lastYear(Peel peel) {
        return firstYear + peel.years() - 1;
    }

    List<ResultTable> tables() {
        int count = Peel.QUANTITIES.size();
        List<List<Object>> rhos = IntStream.range(0, count)
                .mapToObj(quantity -> List.<Object>of(Peel.QUANTITIES.get(quantity), rho(quantity)))
                .toList();
        List<List<Object>> lasts = new ArrayList<>();
        for (Peel peel : peels) {
            List<Object> row = new ArrayList<>(List.of(peel.dropped(), lastYear(peel)));
            IntStream.range(0, count).forEach(quantity -> row.add(peel.last(quantity)));
            lasts.add(row);
        }
        List<String> columns = Stream.concat(Stream.of("peel", "year"), Peel.QUANTITIES.stream())
                .toList();
        return List.of(
                new ResultTable("peels", "Retrospective peels: medians in the last year of each", columns, lasts),
                new ResultTable("retrospective", "Mohn's rho", List.of("quantity", "rho"), rhos));
    }

    List<Finding> findings() {
        List<Finding> findings = new ArrayList<>();
        double rho = rho(0);
        if (!ACCEPTED.contains(rho)) {
            findings.add(new Finding(
                    Finding.Severity.WARNING,
                    String.format(
                            Locale.ROOT,
                            "Mohn's rho for B is %.3f, outside -0.15 to 0.20: estimates of the latest biomass have"
                                    + " tended to be too %s. Check whether B/Bmsy shares the pattern.",
                            rho,
                            rho > 0 ? "high" : "low")));
        }
        for (Peel peel : peels) {
            if (!peel.settled()) {
                findings.add(new Finding(
                        Finding.Severity.FAILURE,
                        "The retrospective fit that ends in " + lastYear(peel)
                                + " mixed poorly, so Mohn's rho cannot be"
                                + " trusted. Use fewer peels, or firmer priors."));
            }
        }
        return findings;
    }
}
