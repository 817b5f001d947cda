package io.mcmc.models.popdyn.growth;

import io.mcmc.api.Prior;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.statespace.StateSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * A population as a state-space model of its log abundance. The unknowns are r, K if the law has one, the process sd, and
 * the observation sd unless counts are Poisson. Its parameters are those, and then the abundances.
 *
 * @param firstMean the prior mean of the first log abundance
 */
record Growth(Census census, Law law, List<Unknown> unknowns, double firstMean, double firstSd) implements StateSpace {
    private static final double SMALL_SD = 0.05;
    private static final double LARGE_SD = 0.5;

    double rate(double[] values) {
        return values[0];
    }

    double logCapacity(double[] values) {
        return law.hasCapacity() ? Math.log(values[1]) : 0;
    }

    double processSd(double[] values) {
        return values[law.hasCapacity() ? 2 : 1];
    }

    double observationSd(double[] values) {
        return census.poisson() ? Double.NaN : values[unknowns.size() - 1];
    }

    double abundance(double[] parameters, int time) {
        return parameters[unknowns.size() + time];
    }

    @Override
    public Form form() {
        return law == Law.RICKER || census.poisson() ? Form.NONLINEAR : Form.LINEAR;
    }

    @Override
    public int[] times() {
        return census.times();
    }

    @Override
    public int[] series() {
        return new int[0];
    }

    @Override
    public List<Optional<Prior>> offsetPriors() {
        return List.of();
    }

    /** Each year takes the latest count so far. */
    @Override
    public Anchor guess() {
        double[] path = new double[census.years()];
        Arrays.fill(path, firstMean);
        for (int i = 0; i < census.times().length; i++) {
            double count = census.counts()[i];
            Arrays.fill(path, i == 0 ? 0 : census.times()[i], path.length, Math.log(count > 0 ? count : 0.5));
        }
        return new Anchor(path, new double[0]);
    }

    /** Process error or observation error explains the counts, under each kind of dynamics that the law has. */
    @Override
    public List<Lead> leads() {
        List<Lead> leads = new ArrayList<>();
        int[] sds = Unknown.sdPositions(unknowns);
        for (double rate : census.times().length == 0 ? new double[0] : law.rivalRates()) {
            for (boolean rough : new boolean[] {true, false}) {
                double[] values = new double[unknowns.size()];
                Arrays.setAll(values, i -> unknowns.get(i).near(unknowns.get(i).guess()));
                values[0] = unknowns.get(0).near(rate);
                for (int sd : sds) {
                    values[sd] = unknowns.get(sd).near(rough == (sd == sds[0]) ? LARGE_SD : SMALL_SD);
                }
                leads.add(new Lead(List.of(values), guess()));
            }
        }
        return leads;
    }

    @Override
    public Dynamics newDynamics() {
        return new GrowthDynamics(this);
    }

    @Override
    public void write(double[] path, double[] offsets, double[] parameters) {
        for (int t = 0; t < path.length; t++) {
            parameters[unknowns.size() + t] = Growth.abundanceOf(path[t]);
        }
    }

    /** The exponential, kept within the positive doubles: a crash or a boom of many years can leave their range. */
    static double abundanceOf(double state) {
        return Math.exp(Math.max(-700, Math.min(700, state)));
    }

    @Override
    public void read(double[] parameters, double[] path, double[] offsets) {
        Arrays.setAll(path, t -> Math.log(abundance(parameters, t)));
    }

    @Override
    public String infeasible() {
        return "Under these priors no population was found that could have given the counts in column '"
                + census.column() + "'. Check that the priors of K and N1 are in its units.";
    }
}
