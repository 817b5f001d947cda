package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Tool;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;

/** Monte Carlo integration over a box: the volume of a region by hit or miss, or the integral of a function. */
public final class Integrate implements Tool {
    private static final double Z = StandardNormal.quantile(0.975);
    private static final Option<String> REGION =
            Option.text("region", "EXPR", "A condition on the parameters, such as 'x^2 + y^2 <= 1'.");
    private static final Option<String> INTEGRAND =
            Option.text("integrand", "EXPR", "The function to integrate; without it, the region's volume is found.");
    private static final Option<Integer> DRAWS =
            Option.integer("draws", "How many points to draw.").withDefault("1000000");

    @Override
    public String name() {
        return "integrate";
    }

    @Override
    public String description() {
        return "A volume or an integral, from random points in a box";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Declarations.OPTION, REGION, INTEGRAND, DRAWS);
    }

    @Override
    public Result run(Input input) {
        Options options = input.options();
        Declarations declarations = new Declarations(options);
        Box box = Box.of(declarations);
        int draws = options.get(DRAWS);
        if (draws < 2) {
            throw new InputException("--draws must be at least 2.");
        }
        if (!options.isGiven(REGION) && !options.isGiven(INTEGRAND)) {
            throw new InputException("Give --region for a volume, --integrand for an integral, or both.");
        }
        Expression function = expression(options, INTEGRAND);
        Integrand integrand = new Integrand(
                declarations,
                box,
                Magnitude.calculation(expression(options, REGION), declarations),
                new Magnitude(function, declarations),
                Cancellation.in(function, declarations));
        if (!options.isGiven(INTEGRAND)) {
            return volume(integrand, draws, input.random());
        }
        List<Density> bumps = new ArrayList<>(Bumps.of(function, declarations));
        bumps.addAll(Bumps.of(expression(options, REGION), declarations));
        Integral integral =
                Integral.of(integrand, bumps, draws, new SamplingContext(input.random(), input.workers(), draws));
        double estimate = integral.estimate();
        double error = integral.error();
        double[] figures = {estimate, error, estimate - Z * error, estimate + Z * error};
        return new Result(table(figures, integral.logUnit(), draws, integral.hits(), box), integral.findings());
    }

    /** An option's expression, which is 1 everywhere if the option is absent. */
    private static Expression expression(Options options, Option<String> option) {
        return Expression.parse(options.find(option).orElse("1"), "--" + option.name());
    }

    /** Hit or miss. The interval is Wilson's, which stays right with no hits. */
    private static Result volume(Integrand region, int draws, RandomGenerator random) {
        Declarations declarations = region.declarations();
        for (int i = 0; i < declarations.size(); i++) {
            if (!declarations.isBounded(i)) {
                throw new InputException("Points are drawn in a box, so " + declarations.name(i)
                        + " needs both bounds, as in --parameter '0<" + declarations.name(i) + "<1'.");
            }
        }
        int hits = 0;
        for (int draw = 0; draw < draws; draw++) {
            hits += region.isInRegion(region.box().draw(random)) ? 1 : 0;
        }
        double share = (double) hits / draws;
        double variance = share * (1 - share) / draws;
        double pull = Z * Z / draws;
        double upper = (share + pull / 2 + Z * Math.sqrt(variance + pull / (4.0 * draws))) / (1 + pull);
        double[] figures = {share, Math.sqrt(variance), share * share / (1 + pull) / upper, upper};
        Finding noHits =
                new Finding(Finding.Severity.WARNING, "No point fell in the region. Shrink the box or raise --draws.");
        return new Result(
                table(figures, region.box().logVolume(), draws, hits, region.box()),
                hits == 0 ? List.of(noHits) : List.of());
    }

    private static List<ResultTable> table(double[] figures, double logUnit, int draws, int hits, Box box) {
        List<Object> row = new ArrayList<>();
        for (double figure : figures) {
            row.add(cell(figure, logUnit));
        }
        row.addAll(List.of(draws, hits, box.isBounded() ? cell(1, box.logVolume()) : Double.NaN));
        return List.of(new ResultTable(
                "integral",
                "Monte Carlo estimate, with its 95% interval",
                List.of("estimate", "se", "lower", "upper", "draws", "hits", "volume"),
                List.of(row)));
    }

    /** A figure times a unit, less the logarithm's rounding; as text if a double cannot hold it. */
    private static Object cell(double figure, double logUnit) {
        if (figure == 0 || Double.isNaN(figure)) {
            return figure;
        }
        double decades = Math.log10(Math.abs(figure)) + logUnit / Math.log(10);
        if (Math.abs(decades) > Integer.MAX_VALUE) {
            // The logarithm's own rounding has reached the leading digits.
            return Double.NaN;
        }
        double exponent = Math.floor(decades);
        boolean held = Math.abs(exponent) < Math.log10(Double.MAX_VALUE) - 1;
        double leading = Math.copySign(Math.pow(10, decades - exponent), figure);
        String text = String.format(Locale.ROOT, held ? "%.12fe%.0f" : "%.6fe%.0f", leading, exponent);
        return held ? (Object) Double.parseDouble(text) : text;
    }
}
