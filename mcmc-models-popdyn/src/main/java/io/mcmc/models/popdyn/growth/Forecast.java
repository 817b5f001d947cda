package io.mcmc.models.popdyn.growth;

import io.mcmc.api.InputException;
import io.mcmc.api.Options;
import io.mcmc.api.Quantity;
import io.mcmc.api.ResultTable;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.regression.Settings;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import io.mcmc.models.popdyn.common.Horizon;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.common.Years;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Some years of a population's future. Its quantities are the abundances and then, if there is a threshold, whether the
 * population has fallen to it by each year.
 */
record Forecast(Growth growth, int years, Optional<Double> threshold) {

    /** The forecast that the options ask for, if any. */
    static Optional<Forecast> of(Options options, Growth growth) {
        Optional<Integer> years = Horizon.of(options);
        Optional<Double> threshold = options.find(Horizon.THRESHOLD);
        if (threshold.isPresent() && years.isEmpty()) {
            throw new InputException("--threshold needs --project-years, since it concerns only the projected years.");
        }
        if (threshold.isPresent() && threshold.get() <= 0) {
            throw new InputException("--threshold must be above 0, since abundance in this model never reaches 0.");
        }
        return years.map(count -> new Forecast(growth, count, threshold));
    }

    int firstYear() {
        return growth.census().lastYear() + 1;
    }

    List<Quantity> quantities() {
        List<Quantity> quantities = new ArrayList<>();
        for (int h = 0; h < years; h++) {
            quantities.add(Quantity.positive(Years.label("N", firstYear() + h)));
        }
        for (int h = 0; threshold.isPresent() && h < years; h++) {
            quantities.add(Quantity.event(Years.label("quasi_extinct", firstYear() + h)));
        }
        return quantities;
    }

    /** Continues one draw of the unknowns from its last abundance, and writes the quantities from a position on. */
    void simulate(double[] values, double abundance, RandomGenerator random, double[] out, int from) {
        double logCapacity = growth.logCapacity(values);
        double state = Math.log(abundance);
        double lowest = Double.POSITIVE_INFINITY;
        for (int h = 0; h < years; h++) {
            state = growth.law().next(state, growth.rate(values), logCapacity)
                    + growth.processSd(values) * random.nextGaussian();
            out[from + h] = Growth.abundanceOf(state);
            lowest = Math.min(lowest, out[from + h]);
            if (threshold.isPresent()) {
                out[from + years + h] = lowest <= threshold.get() ? 1 : 0;
            }
        }
    }

    /** Projects a run that was fitted without this forecast. */
    Sample continued(Sample fitted, RandomGenerator random) {
        Function<String, double[]> reader = name -> Chains.spaced(fitted.all(name), Horizon.MOST_VALUES / (2 * years));
        double[][] values = Matrices.transpose(
                growth.unknowns().stream().map(Unknown::name).map(reader).toArray(double[][]::new));
        double[] abundances = reader.apply(Years.label("N", firstYear() - 1));
        return fitted.simulated(
                quantities(), abundances.length, (row, i) -> simulate(values[i], abundances[i], random, row, 0));
    }

    double[] risks(Sample sample) {
        return IntStream.range(0, years)
                .mapToDouble(h -> sample.mean(Years.label("quasi_extinct", firstYear() + h)))
                .toArray();
    }

    ResultTable table(Sample sample) {
        Intervals abundance = sample.yearly("N", firstYear(), years);
        List<String> columns = new ArrayList<>(List.of("year", "N", "q2.5", "q97.5"));
        List<List<Object>> rows = new ArrayList<>();
        for (int h = 0; h < years; h++) {
            rows.add(new ArrayList<>(List.of(
                    firstYear() + h,
                    abundance.median()[h],
                    abundance.lower()[h],
                    abundance.upper()[h])));
        }
        String title = "Projection: median abundance";
        if (threshold.isPresent()) {
            columns.add("quasi_extinct");
            double[] risks = risks(sample);
            IntStream.range(0, years).forEach(h -> rows.get(h).add(risks[h]));
            title += ", and the probability of having fallen to " + Settings.format(threshold.get());
        }
        return new ResultTable("projection", title, columns, rows);
    }
}
