package io.mcmc.testkit;

import io.mcmc.api.InputException;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.draws.DrawRows;
import io.mcmc.math.random.RandomStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;

/**
 * Simulation-based calibration (Talts, Betancourt, Simpson, Vehtari and Gelman 2018). If parameters are drawn from the
 * prior and data from them, the truth's rank among the posterior's draws is uniform, unless the prior, the likelihood
 * or the sampler is wrong. 200 trials find a bias of about a third of a posterior sd.
 */
public final class Calibration {
    private static final String NAME = "calibration";
    private static final String LOG_LIKELIHOOD = "the log likelihood";
    private static final int ESS = 150;
    private static final int RANKED_DRAWS = 60;

    private final RandomGenerator random = RandomStream.of(1, 0);
    private final Map<String, List<Double>> ranks = new LinkedHashMap<>();

    /**
     * Simulated data, and the values that they were simulated from.
     *
     * @param fit of those data, under the prior that the truth was drawn from
     * @param truth by the name of the quantity; any may be left out
     */
    public record Trial(Fit fit, Map<String, Double> truth) {}

    private Calibration() {}

    /**
     * Calibrates a model on the design of a fit. The model must be {@link Replicable} and offer {@code --prior-only},
     * its response must be a plain column, and its priors must be proper and not depend on that column. Otherwise the
     * check is skipped.
     */
    public static Report check(Fit fit, int trials) {
        return check(fit, trials, done -> {});
    }

    /** As {@link #check(Fit, int)}, and tells before each data set how many are done. */
    public static Report check(Fit fit, int trials, IntConsumer progress) {
        return new Report(List.of(Check.of(
                NAME, () -> new Calibration().run(new Replication(fit, trials), trials, progress))));
    }

    /** Calibrates any model, with a simulator of one's own. It also tests more, since it shares no code with the model. */
    public static Report check(Function<RandomGenerator, Trial> simulator, int trials) {
        return new Report(List.of(Check.of(NAME, () -> new Calibration().run(simulator, trials, done -> {}))));
    }

    private void run(Function<RandomGenerator, Trial> simulator, int trials, IntConsumer progress) {
        int refused = 0;
        for (int i = 0; i < trials; i++) {
            progress.accept(i);
            Trial trial = simulator.apply(random);
            Run run;
            try {
                run = Fits.toEss(trial.fit(), ESS, i).run();
            } catch (InputException refusal) {
                // Leaving out data sets for what they hold keeps the ranks uniform.
                if (++refused > trials / 2) {
                    throw new Check.Fault("Most simulated data sets are refused: " + refusal.getMessage());
                }
                continue;
            }
            rank(run, trial.truth());
        }
        ranks.forEach(this::requireUniform);
    }

    private void rank(Run run, Map<String, Double> truth) {
        DrawRows rows = DrawRows.of(run.draws(), RANKED_DRAWS);
        List<String> names =
                run.draws().quantities().stream().map(Quantity::name).toList();
        for (Map.Entry<String, Double> known : new TreeMap<>(truth).entrySet()) {
            int position = names.indexOf(known.getKey());
            if (position < 0) {
                throw InputException.unknown("The fit has no quantity '" + known.getKey() + "'", known.getKey(), names);
            }
            add(known.getKey(), known.getValue(), rows, draw -> draw[position]);
        }
        // This catches a posterior that ignores some of the data, which no parameter's rank can.
        if (run.model() instanceof Pointwise model && truth.size() == names.size()) {
            ToDoubleFunction<double[]> logLikelihood = draw -> {
                double[] terms = new double[model.variates().size()];
                model.logLikelihoods(draw, 0, terms.length, terms);
                return Arrays.stream(terms).sum();
            };
            double[] actual = names.stream()
                    .mapToDouble(name -> Objects.requireNonNull(truth.get(name)))
                    .toArray();
            add(LOG_LIKELIHOOD, logLikelihood.applyAsDouble(actual), rows, logLikelihood);
        }
    }

    /** The rank is spread evenly over its ties and its own step, which makes it uniform on 0 to 1. */
    private void add(String name, double truth, DrawRows rows, ToDoubleFunction<double[]> quantity) {
        int below = 0;
        int tied = 0;
        for (int i = 0; i < rows.size(); i++) {
            double value = quantity.applyAsDouble(rows.row(i));
            below += value < truth ? 1 : 0;
            tied += value == truth ? 1 : 0;
        }
        ranks.computeIfAbsent(name, absent -> new ArrayList<>())
                .add((below + random.nextDouble() * (tied + 1)) / (rows.size() + 1));
    }

    /** Neyman's smooth test: the first two Legendre polynomials of a uniform variable have mean 0 and variance 1. */
    private void requireUniform(String name, List<Double> shares) {
        double shift = 0;
        double spread = 0;
        for (double share : shares) {
            double centred = 2 * share - 1;
            shift += Math.sqrt(3.0 / shares.size()) * centred;
            spread += Math.sqrt(5.0 / shares.size()) * (3 * centred * centred - 1) / 2;
        }
        double worst = Math.abs(shift) > Math.abs(spread) ? shift : spread;
        if (Math.abs(worst) > Fits.limit(2 * ranks.size())) {
            String how = worst == shift ? (shift > 0 ? "low" : "high") : (spread > 0 ? "narrow" : "wide");
            throw new Check.Fault("The posterior of " + name + " is too " + how + ", by " + Math.round(Math.abs(worst))
                    + " standard errors over " + shares.size() + " simulated data sets.");
        }
    }
}
