package io.mcmc.models.basic.density;

import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Tool;
import io.mcmc.math.autodiff.Calculation;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Translator;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/** Monte Carlo integration over a box: the volume of a region by hit or miss, or the integral of a function. */
public final class Integrate implements Tool {
    private static final double Z = StandardNormal.quantile(0.975);
    private static final Option<String> REGION =
            Option.text("region", "EXPR", "A condition on the parameters, such as 'x^2 + y^2 <= 1'.");
    private static final Option<String> INTEGRAND =
            Option.text("integrand", "EXPR", "The function to integrate; without it, the region's volume is found.");
    private static final Option<Integer> DRAWS =
            Option.integer("draws", "How many uniform points to draw.").withDefault("1000000");

    @Override
    public String name() {
        return "integrate";
    }

    @Override
    public String description() {
        return "A volume or an integral, from uniform points in a box";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Declarations.OPTION, REGION, INTEGRAND, DRAWS);
    }

    @Override
    public Result run(Input input) {
        Options options = input.options();
        Declarations box = new Declarations(options);
        double volume = volume(box);
        int draws = options.get(DRAWS);
        if (draws < 2) {
            throw new InputException("--draws must be at least 2.");
        }
        if (!options.isGiven(REGION) && !options.isGiven(INTEGRAND)) {
            throw new InputException("Give --region for a volume, --integrand for an integral, or both.");
        }
        Tally tally =
                sample(box, function(options, REGION, box), function(options, INTEGRAND, box), draws, input.random());
        double[] figures = options.isGiven(INTEGRAND) ? tally.meanFigures() : tally.hitFigures();
        List<Object> row = new ArrayList<>();
        for (double figure : figures) {
            row.add(volume * figure);
        }
        row.addAll(List.of(draws, tally.hits, volume));
        ResultTable table = new ResultTable(
                "integral",
                "Monte Carlo estimate, with its 95% interval",
                List.of("estimate", "se", "lower", "upper", "draws", "hits", "volume"),
                List.of(row));
        Finding noHits =
                new Finding(Finding.Severity.WARNING, "No point fell in the region. Shrink the box or raise --draws.");
        return new Result(List.of(table), tally.hits == 0 ? List.of(noHits) : List.of());
    }

    private static double volume(Declarations box) {
        double volume = 1;
        for (int i = 0; i < box.size(); i++) {
            if (!box.isBounded(i)) {
                throw new InputException("Points are drawn in a box, so " + box.name(i)
                        + " needs both bounds, as in --parameter '0<" + box.name(i) + "<1'.");
            }
            volume *= box.support(i).upper() - box.support(i).lower();
        }
        return volume;
    }

    /** An option's expression, which is 1 everywhere if the option is absent. */
    private static Calculation function(Options options, Option<String> option, Declarations box) {
        Expression expression = Expression.parse(options.find(option).orElse("1"), "--" + option.name());
        return new Calculation(Variables.scalar(expression, new Translator(new Variables(box))), box.size());
    }

    private static Tally sample(
            Declarations box, Calculation region, Calculation integrand, int draws, RandomGenerator random) {
        Tally tally = new Tally();
        double[] point = new double[box.size()];
        double[] value = new double[1];
        for (int draw = 0; draw < draws; draw++) {
            for (int i = 0; i < point.length; i++) {
                point[i] =
                        random.nextDouble(box.support(i).lower(), box.support(i).upper());
            }
            region.evaluate(point, value, 0);
            boolean hit = value[0] == 1;
            if (hit) {
                integrand.evaluate(point, value, 0);
            } else if (value[0] != 0) {
                throw new InputException("--region is neither true nor false at " + box.describe(point)
                        + ". Write a comparison that is defined throughout the box.");
            }
            if (!Double.isFinite(value[0])) {
                throw new InputException("--integrand is not finite at " + box.describe(point)
                        + ". Leave such points out with the bounds or --region.");
            }
            tally.add(hit, value[0]);
        }
        return tally;
    }

    /** Running moments. Its figures are an estimate, its standard error and a 95% interval, for a box of volume 1. */
    private static final class Tally {
        private double count;
        private int hits;
        private double mean;
        private double squares;

        void add(boolean hit, double value) {
            count++;
            hits += hit ? 1 : 0;
            double step = value - mean;
            mean += step / count;
            squares += step * (value - mean);
        }

        double[] meanFigures() {
            double error = Math.sqrt(squares / (count - 1) / count);
            return new double[] {mean, error, mean - Z * error, mean + Z * error};
        }

        /** The interval is Wilson's, which stays right with no hits. */
        double[] hitFigures() {
            double share = hits / count;
            double variance = share * (1 - share) / count;
            double pull = Z * Z / count;
            double upper = (share + pull / 2 + Z * Math.sqrt(variance + pull / (4 * count))) / (1 + pull);
            double lower = share * share / (1 + pull) / upper;
            return new double[] {share, Math.sqrt(variance), lower, upper};
        }
    }
}
