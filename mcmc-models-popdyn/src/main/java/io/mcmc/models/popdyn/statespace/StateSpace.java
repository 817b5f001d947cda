package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Prior;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.List;
import java.util.Optional;

/**
 * A model with a hidden scalar state in each year, normal about a function of the last. Each reading sees one state,
 * plus the offset of its series if the model has offsets. Times count from 0.
 */
public interface StateSpace {
    /** The parameters other than the states and offsets. */
    List<Unknown> unknowns();

    Form form();

    /** The time of each reading, in ascending order. */
    int[] times();

    /** The series of each reading; not read if there are no offsets. */
    int[] series();

    /** For each series, the prior of the exponential of its offset; empty where the offset itself has a flat one. */
    List<Optional<Prior>> offsetPriors();

    /** A rough path and offsets, about which the first guide is linearised. */
    Anchor guess();

    /** Rival accounts of the data, as different as can be, from which to look for the posterior's modes. */
    List<Lead> leads();

    /** The edge of a model without process error, if it has one. */
    default Optional<Edge> edge() {
        return Optional.empty();
    }

    /** A workspace for one thread. */
    Dynamics newDynamics();

    /** Writes a state as the model's parameters, which start with the unknowns' values. */
    void write(double[] path, double[] offsets, double[] parameters);

    /** The inverse of {@link #write}. */
    void read(double[] parameters, double[] path, double[] offsets);

    /** What to tell a user under whose priors no path of positive density is found. */
    String infeasible();

    /** What the guide may assume. */
    enum Form {
        NONLINEAR,
        /** Linear, with normal readings: the guide is exact about any path. */
        LINEAR,
        /** The unknowns fix the path. */
        DETERMINISTIC,
        /** As {@link #DETERMINISTIC}, with each offset set to its best fit. */
        CONCENTRATED;

        boolean hasProcessError() {
            return this == NONLINEAR || this == LINEAR;
        }
    }

    /** A path and offsets near the posterior's centre. */
    record Anchor(double[] path, double[] offsets) {}

    /**
     * Where a search for a mode begins.
     *
     * @param starts values of the unknowns, all with the same sds, of which the most probable is taken
     */
    record Lead(List<double[]> starts, Anchor anchor) {}

    /** The least value of one positive unknown that gives a feasible path. */
    interface Edge {
        /** That unknown's place among the others. */
        int position();

        /** A function of the other unknowns' values alone. */
        double least(double[] values);
    }

    /** The model's equations at one value of the unknowns. */
    interface Dynamics {
        /** Takes the unknowns' values, which hold for all later calls. */
        void set(double[] values);

        double firstMean();

        double firstSd();

        double processSd();

        /** The mean of the state after the given one; not finite if there can be none. */
        double next(int time, double state);

        /** Writes finite coefficients with which state t has a mean near {@code intercepts[t] + slopes[t] x[t - 1]}. */
        void linearise(double[] path, double[] intercepts, double[] slopes);

        /** Writes each reading as a normal observation of its state plus its offset, near the given path. */
        void observe(double[] path, double[] values, double[] precisions);

        /** The exact log likelihood of the readings, with every constant. */
        double logLikelihood(double[] path, double[] offsets);

        /** One reading's term of that, less any part that does not depend on its state. */
        double logTerm(int reading, double state, double[] offsets);
    }
}
