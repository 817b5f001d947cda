package io.mcmc.models.changepoint.model;

import io.mcmc.api.Draws;
import io.mcmc.api.Evidence;
import io.mcmc.api.Figure;
import io.mcmc.api.Finding;
import io.mcmc.api.Quantity;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.simd.Kernels;
import io.mcmc.sampling.breaks.BreakPosterior;
import io.mcmc.sampling.breaks.BreakPrior;
import io.mcmc.sampling.breaks.Segmentation;
import io.mcmc.sampling.independence.LogWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * A range of numbers of breaks, equally likely at first. A draw holds the number, its indicators and the last regime's
 * parameters. The breaks themselves vary in number, so they are drawn afresh, given the number, when they are wanted.
 */
public final class BreakRange extends ChangeModel {
    private static final int MOST_REDRAWN = 4000;

    private final int fewest;
    private final List<Quantity> parameters;

    public BreakRange(Problem problem) {
        super(problem);
        fewest = priors.get(0).breaks();
        List<Quantity> all = new ArrayList<>(List.of(Quantity.real("m")));
        for (BreakPrior prior : priors) {
            all.add(Quantity.event("m_prob[" + prior.breaks() + "]"));
        }
        all.addAll(regimes.quantities().apply("last"));
        parameters = distinct(all);
    }

    @Override
    public List<Quantity> parameters() {
        return parameters;
    }

    @Override
    int lastRegimeStart() {
        return 1 + priors.size();
    }

    @Override
    void write(Segmentation drawn, RandomGenerator random, double[] draw) {
        draw[0] = drawn.breaks();
        Arrays.fill(draw, 1, lastRegimeStart(), 0);
        draw[1 + drawn.breaks() - fewest] = 1;
        double[] last = drawn.parameters()[drawn.breaks()];
        System.arraycopy(last, 0, draw, lastRegimeStart(), last.length);
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        double[] logs = new double[priors.size()];
        double[] errors = new double[priors.size()];
        Map<String, Double> byCount = new LinkedHashMap<>();
        String method = "";
        for (int choice = 0; choice < logs.length; choice++) {
            Evidence given = completed(posterior(context.workers()).evidence(choice, context));
            logs[choice] = given.logMarginalLikelihood();
            errors[choice] = given.standardError();
            method = given.method();
            byCount.put(Integer.toString(fewest + choice), logs[choice]);
        }
        double[] shares = LogWeights.shares(logs);
        Arrays.setAll(errors, choice -> errors[choice] * shares[choice]);
        return new Evidence(
                LogWeights.total(logs) - Math.log(logs.length), Matrices.norm(errors), method, Map.of("m", byCount));
    }

    /** A stream that follows from the stored draws, so that whatever is drawn afresh is the same each time. */
    private RandomGenerator streamOf(Draws stored) {
        return RandomStream.of(Double.doubleToLongBits(stored.values(lastRegimeStart())[0][0]), 0);
    }

    /** A path for each number of breaks drawn. */
    private List<int[]> paths(double[] counts, BreakPosterior posterior, RandomGenerator random) {
        int[][] paths = new int[counts.length][];
        for (int choice = 0; choice < priors.size(); choice++) {
            int breaks = fewest + choice;
            int[] places = IntStream.range(0, counts.length)
                    .filter(i -> counts[i] == breaks)
                    .toArray();
            if (places.length > 0) {
                List<Segmentation> drawn = posterior.given(choice).draws(places.length, random);
                for (int i = 0; i < places.length; i++) {
                    paths[places[i]] = drawn.get(i).path();
                }
            }
        }
        return List.of(paths);
    }

    @Override
    public Draws onRequest(Draws stored) {
        double[] counts = Chains.pooled(stored.values(0));
        return new BreakEvents(timeline, 0, stored, paths(counts, posterior(Workers.SERIAL), streamOf(stored))).draws();
    }

    /** Each row's probability of starting a regime, over all the numbers of breaks. */
    private double[] breakProbabilities(Draws stored, BreakPosterior posterior) {
        double[] probabilities = new double[timeline.rows() + 1];
        if (posterior.isExact()) {
            double[] shares = posterior.shares();
            for (int choice = 0; choice < shares.length; choice++) {
                for (double[] each : posterior.exactProbabilities(choice)) {
                    Kernels.axpy(shares[choice], each, probabilities, 0, each.length);
                }
            }
            return probabilities;
        }
        double[] counts = Chains.pooled(stored.values(0));
        List<int[]> paths =
                paths(Arrays.copyOf(counts, Math.min(counts.length, MOST_REDRAWN)), posterior, streamOf(stored));
        for (int[] path : paths) {
            for (int j = 1; j < path.length - 1; j++) {
                probabilities[path[j]]++;
            }
        }
        Arrays.setAll(probabilities, row -> probabilities[row] / paths.size());
        return probabilities;
    }

    private record Likeliest(int choice, List<Segmentation> draws, BreakLaw law) {}

    private Likeliest likeliest(Draws stored, BreakPosterior posterior) {
        double[] shares = posterior.shares();
        int best = 0;
        for (int choice = 1; choice < shares.length; choice++) {
            best = shares[choice] > shares[best] ? choice : best;
        }
        List<Segmentation> draws = posterior.given(best).draws(ILLUSTRATING_DRAWS, streamOf(stored));
        return new Likeliest(
                best,
                draws,
                posterior.isExact()
                        ? BreakLaw.exact(posterior, best, timeline.rows())
                        : BreakLaw.of(draws.stream().map(Segmentation::path).toList()));
    }

    @Override
    public Result tables(Draws stored, Workers workers) {
        BreakPosterior posterior = posterior(workers);
        Likeliest best = likeliest(stored, posterior);
        int breaks = fewest + best.choice;
        List<ResultTable> tables =
                new ArrayList<>(List.of(evidenceTable(posterior), BreakTables.bayesFactors(priors, posterior)));
        if (breaks > 0) {
            tables.add(BreakTables.breaks(timeline, best.law));
        }
        tables.add(BreakTables.regimes(regimes.quantities(), best.draws));
        ProbabilityTable probabilities = ProbabilityTable.averaged(timeline, breakProbabilities(stored, posterior));
        tables.add(probabilities.uncertain());
        List<Finding> findings = new ArrayList<>();
        boolean roomForMore = (breaks + 2L) * priors.get(0).minLength() <= timeline.rows();
        if (best.choice == priors.size() - 1 && roomForMore) {
            findings.add(new Finding(
                    Finding.Severity.WARNING,
                    "The likeliest number of breaks, " + breaks + ", is the most that was tried. Widen --m."));
        }
        return new Result(tables, findings).withFile(probabilities.whole());
    }

    @Override
    public List<Figure> figures(Draws stored, Workers workers) {
        BreakPosterior posterior = posterior(workers);
        Likeliest best = likeliest(stored, posterior);
        List<Figure> figures = new ArrayList<>(new BreakFigures(timeline, best.law).all(x, regimes, best.draws));
        figures.add(BreakFigures.counts(fewest, posterior.shares()));
        return figures;
    }
}
