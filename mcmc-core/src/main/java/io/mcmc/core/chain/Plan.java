package io.mcmc.core.chain;

import io.mcmc.api.InputException;
import io.mcmc.api.Options;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.core.request.FitOptions;
import io.mcmc.core.store.Checkpoint;
import io.mcmc.core.store.Goal;
import io.mcmc.diagnostics.Convergence;
import io.mcmc.diagnostics.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;

/**
 * How a run's chains are laid out, and when they stop.
 *
 * @param chains how many the whole fit has
 * @param chainIds those that this run holds, counted from 1
 */
public record Plan(Streams streams, int chains, List<Integer> chainIds, OptionalInt warmUp, int thin, Goal goal) {
    /** The most kept draws of all chains together. One quantity's must fit in memory several times over. */
    public static final int MOST_DRAWS = 50_000_000;

    /** The most kept draws times quantities, which take 8 bytes each on disk. */
    public static final long MOST_VALUES = 20_000_000_000L;

    private static final int DRAWS_PER_EFFECTIVE_DRAW = 250;

    /** The plan for options that include a seed. */
    public static Plan of(Options options) {
        int chains = options.get(FitOptions.CHAINS);
        List<Integer> ids = new ArrayList<>();
        for (int id = 1; id <= chains; id++) {
            ids.add(id);
        }
        int thin = options.get(FitOptions.THIN);
        Goal goal = goal(options, options.get(FitOptions.MIN_ESS), 0);
        if (goal.maxDraws() < thin) {
            throw new InputException("--thin " + thin + " would keep none of " + goal.maxDraws() + " draws.");
        }
        OptionalInt warmUp = options.isGiven(FitOptions.WARMUP)
                ? OptionalInt.of(options.get(FitOptions.WARMUP))
                : OptionalInt.empty();
        return new Plan(new Streams(options.get(FitOptions.SEED)), chains, List.copyOf(ids), warmUp, thin, goal);
    }

    /** The goal of a run that is resumed with some of {@link FitOptions#STOPPING}. */
    public static Goal extend(Checkpoint state, Options options) {
        Goal old = state.goal();
        int ess = options.isGiven(FitOptions.MIN_ESS) || old.fixed() ? options.get(FitOptions.MIN_ESS) : old.ess();
        Goal goal = goal(options, ess, old.maxDraws());
        if (goal.maxDraws() < state.iterations()) {
            throw new InputException("The run has " + state.iterations() + " draws per chain already, so it cannot"
                    + " stop at " + goal.maxDraws() + ".");
        }
        return goal;
    }

    private static Goal goal(Options options, int ess, int leastCap) {
        if (!options.isGiven(FitOptions.DRAWS)) {
            int cap = options.find(FitOptions.MAX_DRAWS).orElse(Math.max(leastCap, DRAWS_PER_EFFECTIVE_DRAW * ess));
            return new Goal(ess, cap, false);
        }
        if (options.isGiven(FitOptions.MIN_ESS) || options.isGiven(FitOptions.MAX_DRAWS)) {
            throw new InputException("--draws fixes the length, so --min-ess and --max-draws have no part to play."
                    + " Leave out one or the other.");
        }
        return new Goal(Convergence.ESS_OF_FIXED_LENGTH, options.get(FitOptions.DRAWS), true);
    }

    /** A goal whose cap is within the limits on stored draws. A fixed length beyond them is refused. */
    public Goal limited(Goal wanted, int quantities) {
        long most = Math.min(MOST_DRAWS, MOST_VALUES / quantities) / chains * thin;
        if (wanted.maxDraws() <= most) {
            return wanted;
        }
        if (wanted.fixed()) {
            throw new InputException("--draws " + wanted.maxDraws() + " is more than a run can store: with "
                    + Words.count(chains, "chain") + " of this model the limit is " + most + ". Ask for fewer, or"
                    + " give a larger --thin.");
        }
        return new Goal(wanted.ess(), (int) most, false);
    }

    /** What the sampler is prepared with. It follows the first goal, so that a resumed run gets the same sampler. */
    public SamplingContext context(Workers workers) {
        long wanted = goal.fixed() ? (long) chains * goal.maxDraws() : goal.ess();
        return new SamplingContext(streams.preparation(), workers, (int) Math.min(wanted, MOST_DRAWS));
    }
}
