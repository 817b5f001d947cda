package io.mcmc.sampling.move;

import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Proposal;
import java.util.List;

/** The textbook proposal, for teaching: normal steps of one fixed size. */
public final class RandomWalk implements Proposal {
    /** For the service loader. */
    public RandomWalk() {}

    private static final Option<Double> STEP = Option.number(
                    "step", "The standard deviation of a step; for a bounded parameter, on the log or logit scale.")
            .withDefault("1");

    @Override
    public String name() {
        return "random-walk";
    }

    @Override
    public String description() {
        return "Metropolis steps of a fixed size, for teaching";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(STEP);
    }

    @Override
    public Proposer newProposer(int dimension, Options options) {
        double step = options.get(STEP);
        if (step <= 0) {
            throw new InputException("--step must be above 0, not " + step + ".");
        }
        return (current, candidate, random) -> {
            for (int i = 0; i < dimension; i++) {
                candidate[i] = random.nextGaussian(current[i], step);
            }
            return 0;
        };
    }
}
