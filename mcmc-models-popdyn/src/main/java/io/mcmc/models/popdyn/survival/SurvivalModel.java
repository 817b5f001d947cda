package io.mcmc.models.popdyn.survival;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Derived;
import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Gradient;
import io.mcmc.api.Illustrated;
import io.mcmc.api.Layer;
import io.mcmc.api.Observations;
import io.mcmc.api.Observed;
import io.mcmc.api.OwnCoordinates;
import io.mcmc.api.Quantity;
import io.mcmc.api.Style;
import io.mcmc.api.Support;
import io.mcmc.api.Target;
import io.mcmc.api.Workers;
import io.mcmc.math.sample.Intervals;
import io.mcmc.models.popdyn.common.Charts;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** The Cormack-Jolly-Seber model. An evaluation costs the same for any number of animals. */
final class SurvivalModel implements Target, Gradient, OwnCoordinates, Derived, Observed, Illustrated {
    /** How far apart the groups of one occasion are drawn, all told. */
    private static final double DODGE = 0.4;

    private final Histories histories;
    private final List<Tally> tallies;
    private final Rate survival;
    private final Rate capture;
    private final List<Unknown> unknowns;
    private final int[][] survivalAt;
    private final int[][] captureAt;

    SurvivalModel(Histories histories, Rate survival, Rate capture, List<Unknown> unknowns, boolean priorOnly) {
        this.histories = histories;
        this.survival = survival;
        this.capture = capture;
        this.unknowns = unknowns;
        tallies = priorOnly ? List.of() : histories.tallies();
        int groups = histories.groupNames().size();
        survivalAt = IntStream.range(0, groups).mapToObj(survival::positions).toArray(int[][]::new);
        captureAt = IntStream.range(0, groups).mapToObj(capture::positions).toArray(int[][]::new);
    }

    @Override
    public List<Quantity> parameters() {
        return unknowns.stream().map(Unknown::quantity).toList();
    }

    @Override
    public double logDensity(double[] values) {
        return logDensity(values, new double[values.length]);
    }

    @Override
    public double logDensity(double[] values, double[] gradient) {
        double logDensity = Unknown.logPriors(unknowns, values, gradient);
        for (int group = 0; group < tallies.size(); group++) {
            logDensity += tallies.get(group).logLikelihood(values, survivalAt[group], captureAt[group], gradient);
        }
        return logDensity;
    }

    @Override
    public Coordinates coordinates() {
        return new RateCoordinates(this, parameters(), Ridge.of(survival, capture));
    }

    private int products() {
        return survival.byTime() && capture.byTime() ? survivalAt.length : 0;
    }

    @Override
    public List<Quantity> derived() {
        boolean grouped = survival.byGroup() || capture.byGroup();
        return histories.groupNames().stream()
                .limit(products())
                .map(group -> Quantity.within(grouped ? "phi_p_last[" + group + "]" : "phi_p_last", Support.UNIT))
                .toList();
    }

    @Override
    public void derive(double[] draw, RandomGenerator random) {
        int last = histories.intervals() - 1;
        for (int group = 0; group < products(); group++) {
            draw[unknowns.size() + group] = draw[survivalAt[group][last]] * draw[captureAt[group][last]];
        }
    }

    @Override
    public Observations observations() {
        return histories.observations();
    }

    @Override
    public List<Figure> figures(Draws draws, Workers workers) {
        Sample sample = new Sample(draws, workers);
        return List.of(new Figure(
                "survival",
                "Survival and capture: medians and 95% intervals",
                2,
                List.of(panel("Survival to the next occasion", survival, sample), panel("Capture", capture, sample))));
    }

    private static Figure.Panel panel(String title, Rate rate, Sample sample) {
        List<Layer> layers = new ArrayList<>();
        int groups = rate.groupCount();
        for (int group = 0; group < groups; group++) {
            int own = group;
            double start = rate.firstOccasion() + DODGE * ((group + 0.5) / groups - 0.5);
            double[] x = Charts.grid(start, start + rate.intervals() - 1, rate.intervals());
            Intervals intervals = sample.intervals(x.length, t -> sample.all(rate.label(own, t)));
            Style style = Style.of(rate.byGroup() ? Style.Colour.series(group) : Style.Colour.BLACK);
            layers.add(new Layer.Segments(style, x, intervals.lower(), x, intervals.upper()));
            layers.add(new Layer.Points(
                    style.labelled(rate.byGroup() ? rate.groups().get(group) : ""), x, intervals.median()));
        }
        return new Figure.Panel(
                title,
                Figure.Axis.linear("occasion"),
                Figure.Axis.linear(rate.name()).between(0, 1),
                layers);
    }
}
