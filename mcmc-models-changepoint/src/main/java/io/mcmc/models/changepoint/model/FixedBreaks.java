package io.mcmc.models.changepoint.model;

import io.mcmc.api.Draws;
import io.mcmc.api.Evidence;
import io.mcmc.api.Figure;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.Result;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Support;
import io.mcmc.api.Workers;
import io.mcmc.math.likelihood.Block;
import io.mcmc.math.sample.Chains;
import io.mcmc.sampling.breaks.BreakPosterior;
import io.mcmc.sampling.breaks.BreakPrior;
import io.mcmc.sampling.breaks.Segmentation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A given number of breaks. A draw holds each regime's parameters, and then each break with its chance of staying. */
public final class FixedBreaks extends ChangeModel implements Replicable {
    private final BreakPrior prior;
    private final int size;
    private final List<Quantity> parameters;

    public FixedBreaks(Problem problem) {
        super(problem);
        prior = priors.get(0);
        List<Quantity> all = new ArrayList<>();
        for (int j = 1; j <= prior.breaks() + 1; j++) {
            all.addAll(regimes.quantities().apply(Integer.toString(j)));
        }
        size = all.size() / (prior.breaks() + 1);
        for (int j = 1; j <= prior.breaks(); j++) {
            all.add(Quantity.real("break[" + j + "]"));
        }
        for (int j = 1; j <= prior.breaks(); j++) {
            all.add(Quantity.within("stay[" + j + "]", Support.UNIT));
        }
        parameters = distinct(all);
    }

    @Override
    public List<Quantity> parameters() {
        return parameters;
    }

    @Override
    int lastRegimeStart() {
        return prior.breaks() * size;
    }

    /** The index among the parameters of a break, counted from 1. */
    private int breakIndex(int j) {
        return lastRegimeStart() + size + j - 1;
    }

    @Override
    void write(Segmentation drawn, RandomGenerator random, double[] draw) {
        int[] path = drawn.path();
        for (int j = 0; j <= prior.breaks(); j++) {
            System.arraycopy(drawn.parameters()[j], 0, draw, j * size, size);
        }
        for (int j = 1; j <= prior.breaks(); j++) {
            draw[breakIndex(j)] = timeline.value(path[j]);
            draw[breakIndex(j) + prior.breaks()] = prior.drawStay(path[j] - path[j - 1], random);
        }
    }

    private int[] path(IntToDoubleFunction draw) {
        int[] path = new int[prior.breaks() + 2];
        for (int j = 1; j <= prior.breaks(); j++) {
            path[j] = timeline.rowOf(draw.applyAsDouble(breakIndex(j)));
        }
        path[path.length - 1] = timeline.rows();
        return path;
    }

    private Segmentation read(IntToDoubleFunction draw) {
        double[][] values = new double[prior.breaks() + 1][size];
        for (int i = 0; i < values.length * size; i++) {
            values[i / size][i % size] = draw.applyAsDouble(i);
        }
        return new Segmentation(path(draw), values);
    }

    /** The stored draws' paths, chain after chain. */
    private List<int[]> paths(Draws stored) {
        double[][] columns = new double[parameters.size()][];
        for (int j = 1; j <= prior.breaks(); j++) {
            columns[breakIndex(j)] = Chains.pooled(stored.values(breakIndex(j)));
        }
        return IntStream.range(0, Chains.total(stored))
                .mapToObj(i -> path(q -> columns[q][i]))
                .toList();
    }

    private BreakLaw law(Draws stored, BreakPosterior posterior) {
        return posterior.isExact() ? BreakLaw.exact(posterior, 0, timeline.rows()) : BreakLaw.of(paths(stored));
    }

    @Override
    public Evidence evidence(SamplingContext context) {
        return completed(posterior(context.workers()).evidence(0, context));
    }

    @Override
    public Draws onRequest(Draws stored) {
        return new BreakEvents(timeline, prior.breaks() + 1, stored, paths(stored)).draws();
    }

    @Override
    public Result tables(Draws stored, Workers workers) {
        BreakPosterior posterior = posterior(workers);
        if (prior.breaks() == 0) {
            return new Result(List.of(evidenceTable(posterior)), List.of());
        }
        BreakLaw law = law(stored, posterior);
        ProbabilityTable probabilities = ProbabilityTable.of(timeline, law);
        return new Result(
                        List.of(BreakTables.breaks(timeline, law), probabilities.uncertain(), evidenceTable(posterior)),
                        List.of())
                .withFile(probabilities.whole());
    }

    @Override
    public List<Figure> figures(Draws stored, Workers workers) {
        int total = Chains.total(stored);
        int[] picked = new int[Math.min(total, ILLUSTRATING_DRAWS)];
        Arrays.setAll(picked, i -> (int) ((long) i * total / picked.length));
        double[][] columns = new double[parameters.size()][];
        Arrays.setAll(columns, q -> Block.pick(Chains.pooled(stored.values(q)), picked));
        List<Segmentation> some = IntStream.range(0, picked.length)
                .mapToObj(i -> read(q -> columns[q][i]))
                .toList();
        return new BreakFigures(timeline, law(stored, posterior(workers))).all(x, regimes, some);
    }

    @Override
    public void replicate(double[] draw, RandomGenerator random, double[] values) {
        Segmentation drawn = read(q -> draw[q]);
        for (int i = 0; i < values.length; i++) {
            values[i] = regimes.outcome()
                    .simulate(x, i, drawn.parametersAt(x.design().tableRow(i)), random);
        }
    }
}
