package io.mcmc.sampling.move;

import io.mcmc.api.Kernel;
import io.mcmc.api.Transition;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;

/**
 * A Markov transition that leaves a density invariant, for one chain. A model's own kernel may embed one for a block of
 * its parameters, and then calls {@link #refresh} whenever the other blocks have changed that block's density.
 */
public interface Move {
    /** How many steps of warm-up this move wants. */
    int warmUpLength();

    /** Lets the next so many steps adapt. Statistics count only the steps after them. */
    void beginWarmUp(int steps);

    /** Takes note of a point of positive density; needed before the first step, and after any change from outside. */
    void refresh(double[] point);

    /** Moves the point, in place. */
    void step(double[] point);

    /** Writes the state after warm-up, apart from the point. */
    void save(DataOutput out) throws IOException;

    /** Reads what {@link #save} wrote; {@link #refresh} comes next. */
    void restore(DataInput in) throws IOException;

    /** See {@link Kernel#statistics}. */
    Map<String, Double> statistics();

    /** See {@link Kernel#transition}. */
    default Optional<Transition> transition() {
        return Optional.empty();
    }

    /** See {@link Kernel#fault}. */
    default Optional<String> fault() {
        return Optional.empty();
    }
}
