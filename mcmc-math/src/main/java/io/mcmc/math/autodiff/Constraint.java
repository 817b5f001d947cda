package io.mcmc.math.autodiff;

import io.mcmc.api.Quantity;
import java.util.List;
import java.util.Optional;

/** A set of values that a parameter may take, with a smooth map onto it from all of a real space. */
public interface Constraint {
    /** Bounds, each a scalar or with an element for each of the parameter's, and whether the elements must also rise. */
    record Box(Var lower, Var upper, boolean isOrdered) {
        public static final Box WHOLE_SPACE =
                new Box(Var.of(Double.NEGATIVE_INFINITY), Var.of(Double.POSITIVE_INFINITY), false);

        boolean isWholeSpace() {
            return !isOrdered
                    && lower.isEverywhere(Double.NEGATIVE_INFINITY)
                    && upper.isEverywhere(Double.POSITIVE_INFINITY);
        }
    }

    /** The dimension of that space. */
    int dimension();

    /**
     * The elements of a parameter of this name, with their ranges. One that the constraint fixes, such as a correlation
     * matrix's diagonal, is a {@link Quantity#constant}.
     */
    List<Quantity> quantities(String name);

    /** The values at a point of the real space. */
    Mapped map(Var free);

    /** What the map depends on besides the point, such as bounds that are parameters. */
    default List<Var> arguments() {
        return List.of();
    }

    /** Its bounds, if those are all that it asks of the elements, or those and an order. */
    default Optional<Box> box() {
        return Optional.empty();
    }

    /** The inverse of the map, given the values of the {@link #arguments}. */
    double[] unmap(double[] values, double[][] arguments);

    /** Whether a flat density on the set has a finite integral. */
    boolean isBounded();

    /**
     * Whether a set of values has just one point. If not, as with a unit vector, {@link #unmap} picks one, and what it
     * makes of a posterior's draws does not follow the density on the real space: evidence must not be taken from them.
     */
    default boolean isOneToOne() {
        return true;
    }

    /** The values, and the terms of the log Jacobian. */
    record Mapped(Var values, Var logJacobian) {}
}
