package io.mcmc.models.basic.density;

import io.mcmc.api.Density;
import io.mcmc.api.Draws;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Prior;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.api.Tool;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.prior.PriorFamilies;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Acceptance-rejection sampling, under an envelope that the user gives and that a search and every proposal check. */
public final class Reject implements Tool {
    private static final int MOST_DRAWS = 10_000_000;
    private static final int MOST_REJECTIONS_IN_A_ROW = 10_000_000;
    private static final double ROUNDING = 1e-12;

    /** The search climbs from so many proposals, and from the highest so many of {@link #SEARCHED}. */
    private static final int CLIMBS = 16;

    private static final int SEARCHED = 10_000;

    /** How many times the distance between two proposals the tails are searched to. */
    private static final double FURTHEST = 1e6;

    /** A climb seeks out rounding errors too, so it keeps so many units of rounding from a bound. */
    private static final double ROOM = 1e8;

    /** What rounding can still add to a log ratio at that distance. */
    private static final double SEARCH_ROUNDING = 1e-6;

    /** A density whose log is this far below the bound's is never drawn, and is near to underflow. */
    private static final double VANISHING = 600;

    private static final Option<List<String>> PROPOSAL = Option.repeated(
            "proposal", "NAME=FAMILY", "A parameter's proposal, such as 'x=uniform(0,1)'. Give one for each.");
    private static final Option<Double> BOUND =
            Option.number("bound", "A number M for which the density is nowhere above M times the proposal's.");
    private static final Option<Integer> DRAWS =
            Option.integer("draws", "How many draws to keep.").withDefault("10000");

    @Override
    public String name() {
        return "reject";
    }

    @Override
    public String description() {
        return "Independent draws from a log density, by acceptance-rejection";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(Declarations.OPTION, WrittenDensity.OPTION, PROPOSAL, BOUND, DRAWS);
    }

    @Override
    public Result run(Input input) {
        Options options = input.options();
        Declarations declarations = new Declarations(options);
        Expression expression = WrittenDensity.parse(options);
        WrittenDensity density = new WrittenDensity(expression, declarations, new Variables(declarations));
        double bound = options.get(BOUND);
        int draws = options.get(DRAWS);
        if (bound <= 0) {
            throw new InputException("--bound must be above 0.");
        }
        if (draws < 1 || draws > MOST_DRAWS) {
            throw new InputException("--draws must be from 1 to " + MOST_DRAWS + ".");
        }
        Envelope envelope = new Envelope(declarations, density, proposals(options, declarations), Math.log(bound));
        envelope.check(expression, new SamplingContext(input.random(), input.workers(), draws));
        double[][][] kept = new double[declarations.size()][1][draws];
        double[] point = new double[declarations.size()];
        long proposed = 0;
        for (int draw = 0; draw < draws; draw++) {
            proposed += envelope.draw(input.random(), point);
            for (int i = 0; i < point.length; i++) {
                kept[i][0][draw] = point[i];
            }
        }
        double rate = (double) draws / proposed;
        ResultTable table = new ResultTable(
                "acceptance",
                "Acceptance, and the integral of the density that it implies",
                List.of("proposed", "accepted", "acceptance_rate", "integral", "se"),
                List.of(List.of(proposed, draws, rate, bound * rate, bound * Math.sqrt(rate * (1 - rate) / proposed))));
        return new Result(List.of(table), density.findings()).withDraws(Draws.of(declarations.parameters(), kept));
    }

    private static List<Prior> proposals(Options options, Declarations declarations) {
        Map<Integer, Expression> given = declarations.assignments(options, PROPOSAL);
        List<Prior> proposals = new ArrayList<>();
        for (int i = 0; i < declarations.size(); i++) {
            String name = declarations.name(i);
            Expression family = given.get(i);
            if (family == null) {
                throw new InputException(
                        name + " has no proposal. Give one, such as --proposal '" + name + "=normal(0,1)'.");
            }
            Prior proposal = PriorFamilies.of(family, Support.REAL);
            Support needed = declarations.support(i);
            if (proposal.support().lower() > needed.lower()
                    || proposal.support().upper() < needed.upper()) {
                throw family.place()
                        .error("This never proposes some of the values within the bounds of " + name
                                + ". Widen it, or narrow the bounds.");
            }
            proposals.add(proposal);
        }
        return proposals;
    }

    private record Envelope(Declarations declarations, Density density, List<Prior> proposals, double logBound) {
        /** Refuses the bound if a search finds the density above it, perhaps where proposals would seldom fall. */
        void check(Expression expression, SamplingContext context) {
            Box box = Box.of(declarations);
            Density plain = Magnitude.calculation(expression, declarations);
            CompassSearch ratio = new CompassSearch(box, point -> clearLogRatio(plain, point));
            List<double[]> starts = new ArrayList<>(Peaks.of(box, plain, Bumps.of(expression, declarations), context)
                    .summits());
            List<double[]> proposed = Stream.generate(() -> proposals.stream()
                            .mapToDouble(proposal -> proposal.sample(context.random()))
                            .toArray())
                    .limit(SEARCHED)
                    .toList();
            starts.addAll(proposed.subList(0, CLIMBS));
            starts.addAll(Peaks.highest(proposed, ratio, CLIMBS));
            starts.addAll(Peaks.highest(outward(proposed, context.random()), ratio, CLIMBS));
            double[] worst = Peaks.highest(starts.stream().map(ratio::climb).toList(), ratio, 1)
                    .get(0);
            if (ratio.at(worst) > logBound + SEARCH_ROUNDING) {
                throw tooSmall(worst, ratio.at(worst));
            }
        }

        /** Points along lines through two proposals, far beyond them, where a heavier tail overtakes the envelope. */
        private static List<double[]> outward(List<double[]> proposed, RandomGenerator random) {
            List<double[]> points = new ArrayList<>();
            for (int i = 1; i < proposed.size(); i++) {
                double[] way = Matrices.plus(proposed.get(i), -1, proposed.get(i - 1));
                points.add(Matrices.plus(proposed.get(i), Math.pow(FURTHEST, random.nextDouble()), way));
            }
            return points;
        }

        /** The log of the density over the proposal's, except where rounding could have made it. */
        private double clearLogRatio(Density plain, double[] point) {
            double log = plain.logDensity(point);
            if (log < logBound - VANISHING || log == Double.POSITIVE_INFINITY) {
                return Double.NEGATIVE_INFINITY;
            }
            for (int i = 0; i < point.length; i++) {
                Support side = declarations.support(i);
                double room = Math.min(point[i] - side.lower(), side.upper() - point[i]);
                if (room < Math.max(ROOM * Math.ulp(point[i]), Divergence.DEPTH)) {
                    return Double.NEGATIVE_INFINITY;
                }
                log -= proposals.get(i).logDensity(point[i]);
            }
            return log;
        }

        private InputException tooSmall(double[] point, double logRatio) {
            return new InputException("--bound is too small, so the draws would be wrong: at "
                    + declarations.describe(point) + " it must be at least " + Literal.format(Math.exp(logRatio))
                    + ". Raise it, or use a proposal with heavier tails.");
        }

        /** Writes an accepted point, and returns how many proposals it took. */
        int draw(RandomGenerator random, double[] point) {
            for (int tries = 1; tries <= MOST_REJECTIONS_IN_A_ROW; tries++) {
                double logRatio = propose(random, point);
                if (logRatio > logBound + ROUNDING) {
                    throw tooSmall(point, logRatio);
                }
                if (logRatio - logBound > -random.nextExponential()) {
                    return tries;
                }
            }
            throw new InputException(
                    MOST_REJECTIONS_IN_A_ROW + " proposals in a row were rejected: the density is far"
                            + " below the envelope wherever they fall. Lower --bound, or move --proposal to where the density is.");
        }

        /** Writes a proposal, and returns the log of the density over the proposal's. */
        private double propose(RandomGenerator random, double[] point) {
            double logProposal = 0;
            for (int i = 0; i < point.length; i++) {
                point[i] = proposals.get(i).sample(random);
                if (!declarations.support(i).contains(point[i])) {
                    return Double.NEGATIVE_INFINITY;
                }
                logProposal += proposals.get(i).logDensity(point[i]);
            }
            return density.logDensity(point) - logProposal;
        }
    }
}
