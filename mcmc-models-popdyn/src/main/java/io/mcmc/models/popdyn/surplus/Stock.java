package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Prior;
import io.mcmc.api.Quantity;
import io.mcmc.math.regression.Settings;
import io.mcmc.models.popdyn.common.Unknown;
import io.mcmc.models.popdyn.common.Years;
import io.mcmc.models.popdyn.statespace.StateSpace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * An assessment as a state-space model. The states are log(B / K) up to the year after the last catch, and the offsets
 * are the log catchabilities. Its parameters are the unknowns, then the catchabilities, then the biomasses.
 */
final class Stock implements StateSpace {
    static final int RATE = 0;
    static final int CAPACITY = 1;
    private static final double GUESSED_DEPLETION = 0.7;

    private final Fishery fishery;
    private final Assumptions assumptions;
    private final List<Unknown> unknowns;
    private final Readings readings;
    private final int initialAt;
    private final int shapeAt;
    private final int processAt;
    private final int[] observationAt;

    Stock(Fishery fishery, Assumptions assumptions) {
        this(fishery, assumptions, assumptions.unknowns(fishery.indices()));
    }

    private Stock(Fishery fishery, Assumptions assumptions, List<Unknown> unknowns) {
        this.fishery = fishery;
        this.assumptions = assumptions;
        this.unknowns = unknowns;
        readings = Readings.of(fishery);
        initialAt = position(assumptions.initialDepletion());
        shapeAt = position(assumptions.shape());
        processAt = position(assumptions.processSd());
        observationAt = fishery.indices().stream()
                .mapToInt(index -> unknowns.indexOf(assumptions.observationSd(index)))
                .toArray();
    }

    /** With no index values: the prior, given that the catches were there to take. */
    static Stock unobserved(Fishery fishery, Assumptions assumptions) {
        List<Unknown> unknowns = new ArrayList<>(assumptions.unknowns(fishery.indices()));
        unknowns.addAll(assumptions.statedCatchabilities(fishery.indices()));
        return new Stock(fishery.withoutIndices(), assumptions, unknowns);
    }

    private int position(Assumptions.Setting setting) {
        return setting.estimated().map(unknowns::indexOf).orElse(-1);
    }

    Fishery fishery() {
        return fishery;
    }

    Assumptions assumptions() {
        return assumptions;
    }

    Readings readings() {
        return readings;
    }

    List<Quantity> parameters() {
        List<Quantity> parameters = new ArrayList<>();
        unknowns.forEach(unknown -> parameters.add(unknown.quantity()));
        fishery.indices().forEach(index -> parameters.add(Quantity.positive(index.catchability())));
        for (int year = fishery.firstYear(); year <= fishery.lastYear() + 1; year++) {
            parameters.add(Quantity.positive(Years.label("B", year)));
        }
        return parameters;
    }

    Production production(double[] values) {
        return new Production(
                values[RATE],
                values[CAPACITY],
                shapeAt < 0 ? assumptions.shape().fixed() : values[shapeAt]);
    }

    double initialDepletion(double[] values) {
        return initialAt < 0 ? assumptions.initialDepletion().fixed() : values[initialAt];
    }

    double processSd(double[] values) {
        return processAt < 0 ? 0 : values[processAt];
    }

    /** The whole variance of a reading's log. */
    double variance(double[] values, int reading) {
        double sd = values[observationAt[readings.series()[reading]]];
        return readings.knownVariances()[reading] + sd * sd;
    }

    double catchability(double[] parameters, int index) {
        return parameters[unknowns.size() + index];
    }

    double biomass(double[] parameters, int time) {
        return parameters[unknowns.size() + observationAt.length + time];
    }

    @Override
    public List<Unknown> unknowns() {
        return unknowns;
    }

    @Override
    public Form form() {
        return processAt >= 0 ? Form.NONLINEAR : assumptions.concentrated() ? Form.CONCENTRATED : Form.DETERMINISTIC;
    }

    @Override
    public int[] times() {
        return readings.times();
    }

    @Override
    public int[] series() {
        return readings.series();
    }

    @Override
    public List<Optional<Prior>> offsetPriors() {
        return fishery.indices().stream().map(assumptions::catchability).toList();
    }

    @Override
    public Anchor guess() {
        double[] path = new double[fishery.years() + 1];
        Arrays.fill(path, Math.log(GUESSED_DEPLETION));
        Unknown capacity = assumptions.capacity();
        double biomass = GUESSED_DEPLETION * capacity.value(capacity.range().centre());
        double[] offsets = fishery.indices().stream()
                .mapToDouble(index -> Math.log(index.values()[index.times()[0]] / biomass))
                .toArray();
        return new Anchor(path, offsets);
    }

    @Override
    public List<Lead> leads() {
        return StockLeads.of(this);
    }

    @Override
    public Optional<Edge> edge() {
        return processAt < 0 ? Optional.of(new CollapseEdge(this)) : Optional.empty();
    }

    @Override
    public Dynamics newDynamics() {
        return new StockDynamics(this);
    }

    @Override
    public void write(double[] path, double[] offsets, double[] parameters) {
        int next = unknowns.size();
        for (double offset : offsets) {
            parameters[next++] = Math.exp(offset);
        }
        for (double state : path) {
            parameters[next++] = parameters[CAPACITY] * Math.exp(state);
        }
    }

    @Override
    public void read(double[] parameters, double[] path, double[] offsets) {
        Arrays.setAll(offsets, j -> Math.log(catchability(parameters, j)));
        Arrays.setAll(path, t -> Math.log(biomass(parameters, t) / parameters[CAPACITY]));
    }

    @Override
    public String infeasible() {

        return "Under these priors no stock was found that could have yielded the catches, which reach "
                + Settings.format(fishery.largestCatch()) + " in " + fishery.peakYear()
                + ". Check that the prior of K, " + assumptions.capacity().prior()
                + ", is in the units of the catch column, and let it reach higher.";
    }
}
