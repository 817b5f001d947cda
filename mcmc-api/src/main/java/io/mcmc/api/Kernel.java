package io.mcmc.api;

import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/** One chain. It is used by one thread at a time, and its draws never depend on the clock or on other chains. */
public interface Kernel {
    /**
     * Finds a dispersed start and adapts; called once, before any draw. Nothing may adapt afterwards.
     *
     * @param iterations the length that the user asked for, if any
     */
    void warmUp(OptionalInt iterations);

    /**
     * As {@link #warmUp}, for a stored chain whose saved state is of another build. A kernel whose draws depend on its
     * start should begin at the chain's last draw, so that the chain goes on where it was.
     *
     * @param draw the parameters' values, as {@link #next} wrote them
     */
    default void warmUpFrom(double[] draw, OptionalInt iterations) {
        warmUp(iterations);
    }

    /** Advances, and writes the parameters' values to the start of {@code draw}. */
    void next(double[] draw);

    /** Writes all the state that a new kernel of the same sampler needs to go on with the very same draws. */
    void save(DataOutput out) throws IOException;

    /** Reads what {@link #save} wrote, in place of a warm-up. */
    void restore(DataInput in) throws IOException;

    /** The sampler's own figures over the draws so far, such as {@code acceptance} or {@code divergences}. */
    default Map<String, Double> statistics() {
        return Map.of();
    }

    /** How the draw that {@link #next} last wrote came about, if by a Hamiltonian trajectory. It is kept in the run. */
    default Optional<Transition> transition() {
        return Optional.empty();
    }

    /**
     * Why the draws so far cannot be trusted, in words for users, if the kernel can tell. The run then starts again
     * with the sampler's {@link Sampler#fallback}, or ends as not converged.
     */
    default Optional<String> fault() {
        return Optional.empty();
    }
}
