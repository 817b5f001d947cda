package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.InputException;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.ResultTable;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import io.mcmc.models.popdyn.common.Horizon;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Years;
import io.mcmc.sampling.geometry.Densities;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Constant catches taken for some years after the data. Its quantities are three blocks, each by catch and then by year:
 * B/Bmsy at the start of the year, whether that year is green, and whether the stock has collapsed by its end.
 *
 * @param labels the catches as they were typed
 */
record Projection(int firstYear, int years, List<String> labels, double[] catches) {
    private static final int USUAL_YEARS = 10;
    private static final int MOST_CELLS = 2000;

    /** The projection that the options ask for, if any. */
    static Optional<Projection> of(Options options, Fishery fishery) {
        Optional<Integer> years = Horizon.of(options);
        Optional<List<String>> labels = options.find(Horizon.CATCHES);
        if (labels.isEmpty() && years.isPresent()) {
            throw new InputException("--project-years needs --project-catch, the catches to take in those years.");
        }
        return labels.map(typed -> of(fishery.lastYear() + 1, years.orElse(USUAL_YEARS), typed));
    }

    private static Projection of(int firstYear, int years, List<String> labels) {
        if (labels.size() > MOST_CELLS / years) {
            throw new InputException("--project-catch has " + labels.size() + " catches, and over " + years
                    + " years the limit is " + MOST_CELLS / years + ".");
        }
        return new Projection(
                firstYear,
                years,
                labels,
                labels.stream().mapToDouble(Double::parseDouble).toArray());
    }

    private int cells() {
        return years * catches.length;
    }

    private String name(String quantity, int cell) {
        return quantity + "[" + (firstYear + cell % years) + "," + labels.get(cell / years) + "]";
    }

    List<Quantity> quantities() {
        List<Quantity> quantities = new ArrayList<>();
        IntStream.range(0, cells()).forEach(cell -> quantities.add(Quantity.zeroOrPositive(name("B/Bmsy", cell))));
        IntStream.range(0, cells()).forEach(cell -> quantities.add(Quantity.event(name("green", cell))));
        IntStream.range(0, cells()).forEach(cell -> quantities.add(Quantity.event(name("collapsed", cell))));
        return quantities;
    }

    /** Continues one draw, with the same process errors for every catch, and writes the quantities from a position on. */
    void simulate(
            Production production, double biomass, double processSd, RandomGenerator random, double[] out, int from) {
        double[] errors = Densities.noise(years, random);
        double bmsy = production.biomassAtMsy();
        double start = Math.log(biomass / production.capacity());
        for (int c = 0; c < catches.length; c++) {
            double state = start;
            boolean collapsed = false;
            for (int h = 0; h < years; h++) {
                int at = from + c * years + h;
                double now = collapsed ? 0 : production.capacity() * Math.exp(state);
                out[at] = now / bmsy;
                out[at + cells()] = now >= bmsy && catches[c] <= production.harvestRateAtMsy() * now ? 1 : 0;
                if (!collapsed) {
                    state = production.next(state, catches[c]) + processSd * errors[h];
                    collapsed = !Double.isFinite(state);
                }
                out[at + 2 * cells()] = collapsed ? 1 : 0;
            }
        }
    }

    /** Projects a run that was fitted without this projection. */
    Sample continued(Sample fitted, Assumptions assumptions, RandomGenerator random) {
        Function<String, double[]> reader =
                name -> Chains.spaced(fitted.all(name), Horizon.MOST_VALUES / (3 * cells()));
        Production[] productions = assumptions.productions(reader);
        double[] biomasses = reader.apply(Years.label("B", firstYear));
        double[] sds = assumptions.processSd().draws(reader, biomasses.length);
        return fitted.simulated(
                quantities(),
                biomasses.length,
                (row, i) -> simulate(productions[i], biomasses[i], sds[i], random, row, 0));
    }

    /** B/Bmsy under one of the catches. */
    Intervals intervals(Sample sample, int catchIndex) {
        return sample.intervals(years, h -> sample.all(name("B/Bmsy", catchIndex * years + h)));
    }

    ResultTable table(Sample sample) {
        List<List<Object>> rows = new ArrayList<>();
        for (int c = 0; c < catches.length; c++) {
            Intervals relative = intervals(sample, c);
            for (int h = 0; h < years; h++) {
                rows.add(List.of(
                        labels.get(c),
                        firstYear + h,
                        relative.median()[h],
                        relative.lower()[h],
                        relative.upper()[h],
                        sample.mean(name("green", c * years + h)),
                        sample.mean(name("collapsed", c * years + h))));
            }
        }
        return new ResultTable(
                "projection",
                "Projections: median B/Bmsy, and the probabilities of the green quadrant and of collapse",
                List.of("catch", "year", "B/Bmsy", "q2.5", "q97.5", "green", "collapsed"),
                rows);
    }
}
