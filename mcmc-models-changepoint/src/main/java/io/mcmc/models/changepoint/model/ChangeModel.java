package io.mcmc.models.changepoint.model;

import io.mcmc.api.Estimand;
import io.mcmc.api.Evidence;
import io.mcmc.api.Illustrated;
import io.mcmc.api.InputException;
import io.mcmc.api.Observations;
import io.mcmc.api.Observed;
import io.mcmc.api.OnRequest;
import io.mcmc.api.OwnEvidence;
import io.mcmc.api.OwnSampler;
import io.mcmc.api.Predictive;
import io.mcmc.api.Quantity;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Table;
import io.mcmc.api.Tabulated;
import io.mcmc.api.Workers;
import io.mcmc.math.random.RandomStream;
import io.mcmc.math.regression.Predictors;
import io.mcmc.models.changepoint.segment.Gapped;
import io.mcmc.sampling.breaks.BreakPosterior;
import io.mcmc.sampling.breaks.BreakPrior;
import io.mcmc.sampling.breaks.Segmentation;
import io.mcmc.sampling.breaks.Segments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** What a fit with one number of breaks shares with one over a range. Its draws end with the last regime's parameters. */
public abstract sealed class ChangeModel
        implements OwnSampler, OwnEvidence, OnRequest, Tabulated, Illustrated, Predictive, Observed
        permits FixedBreaks, BreakRange {
    /** How many draws stand behind a figure, or a table that the stored draws cannot give. */
    static final int ILLUSTRATING_DRAWS = 1000;

    /** Keeps the Monte Carlo error of a prediction from fresh draws near 1% of its posterior sd. */
    private static final int PREDICTING_DRAWS = 8000;

    final Timeline timeline;
    final Predictors x;
    final Regimes regimes;
    final List<BreakPrior> priors;
    private final Segments segments;
    private final double logConstant;
    private final int regimeSize;
    private @Nullable BreakPosterior posterior;
    private List<Segmentation> redrawn = List.of();

    /**
     * A series and all that is assumed of it.
     *
     * @param priors for each number of breaks, in rising order
     */
    public record Problem(
            Timeline timeline, Predictors x, Regimes regimes, List<BreakPrior> priors, boolean priorOnly) {}

    ChangeModel(Problem problem) {
        timeline = problem.timeline;
        x = problem.x;
        regimes = problem.regimes;
        priors = problem.priors;
        regimeSize = regimes.quantities().apply("").size();
        logConstant = problem.priorOnly ? 0 : regimes.logConstant();
        int[] usableBefore = new int[timeline.rows() + 1];
        for (int i = 0; i < x.rows() && !problem.priorOnly; i++) {
            usableBefore[x.design().tableRow(i) + 1] = 1;
        }
        for (int row = 0; row < timeline.rows(); row++) {
            usableBefore[row + 1] += usableBefore[row];
        }
        boolean whole = usableBefore[timeline.rows()] == timeline.rows();
        segments = whole ? regimes.segments() : new Gapped(regimes.segments(), usableBefore);
    }

    /** Lays out one draw as the model's parameters. */
    abstract void write(Segmentation drawn, RandomGenerator random, double[] draw);

    /** The index among the parameters of the last regime's first. */
    abstract int lastRegimeStart();

    final synchronized BreakPosterior posterior(Workers workers) {
        if (posterior == null) {
            posterior = BreakPosterior.of(segments, priors, workers);
        }
        return posterior;
    }

    @Override
    public final Sampler sampler(SamplingContext context) {
        return posterior(context.workers()).sampler(this::write);
    }

    /** An evidence of the segments, with the terms that they leave out. */
    final Evidence completed(Evidence evidence) {
        return new Evidence(
                evidence.logMarginalLikelihood() + logConstant, evidence.standardError(), evidence.method());
    }

    final ResultTable evidenceTable(BreakPosterior known) {
        List<Evidence> evidences = new ArrayList<>();
        for (int choice = 0; choice < priors.size(); choice++) {
            evidences.add(completed(known.quickEvidence(choice)));
        }
        return BreakTables.evidence(priors, evidences, known);
    }

    @Override
    public final Observations observations() {
        return regimes.observations();
    }

    @Override
    public final Predictor predictor(Table rows, Consumer<String> notes) {
        return predictor(rows, Estimand.USUAL, notes);
    }

    @Override
    public final Predictor predictor(Table rows, Estimand estimand, Consumer<String> notes) {
        Predictors fresh = Predictors.of(x.design().applyTo(rows));
        int[] places = Places.of(timeline, rows, estimand.ownRows());
        boolean within = Arrays.stream(places).anyMatch(place -> place != Places.BEYOND);
        if (within) {
            notes.accept("A row within the series uses its own regime, averaged over the posterior of the breaks.");
        }
        if (!estimand.ownRows() && Arrays.stream(places).anyMatch(place -> place == Places.BEYOND)) {
            notes.accept("A row that the column '" + timeline.name() + "' does not place within the series uses the"
                    + " last regime, with no further break.");
        }
        return new Forecast(
                fresh, regimes.outcome(), estimand.scale(), places, within ? allRegimes() : this::lastRegime);
    }

    private double[] regimeFrom(int start, double[] draw) {
        return Arrays.copyOfRange(draw, start, start + regimeSize);
    }

    private Segmentation lastRegime(double[] draw) {
        return new Segmentation(new int[] {0, timeline.rows()}, new double[][] {regimeFrom(lastRegimeStart(), draw)});
    }

    /** Gives every regime for a draw, always the same for the same draw. */
    private Function<double[], Segmentation> allRegimes() {
        if (this instanceof BreakRange) {
            List<Segmentation> pool = redrawn();
            return draw -> pool.get(new SplittableRandom(Arrays.hashCode(draw)).nextInt(pool.size()));
        }
        int breaks = priors.get(0).breaks();
        return draw -> {
            int[] path = new int[breaks + 2];
            for (int j = 1; j <= breaks; j++) {
                path[j] = timeline.rowOf(draw[lastRegimeStart() + regimeSize + j - 1]);
            }
            path[breaks + 1] = timeline.rows();
            double[][] values = new double[breaks + 1][];
            Arrays.setAll(values, j -> regimeFrom(j * regimeSize, draw));
            return new Segmentation(path, values);
        };
    }

    /** A fit over a range of breaks stores only the last regime, so whole draws are made afresh. */
    private synchronized List<Segmentation> redrawn() {
        if (redrawn.isEmpty()) {
            redrawn = posterior(Workers.SERIAL).draws(PREDICTING_DRAWS, RandomStream.of(0, 0));
        }
        return redrawn;
    }

    static List<Quantity> distinct(List<Quantity> quantities) {
        Set<String> names = new HashSet<>();
        for (Quantity quantity : quantities) {
            if (!names.add(quantity.name())) {
                throw new InputException(quantity.name() + " would name both a coefficient and one of the model's own"
                        + " parameters. Rename that column.");
            }
        }
        return List.copyOf(quantities);
    }
}
