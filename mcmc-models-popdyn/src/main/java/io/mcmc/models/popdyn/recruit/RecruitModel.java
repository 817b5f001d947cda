package io.mcmc.models.popdyn.recruit;

import io.mcmc.api.Derived;
import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Gradient;
import io.mcmc.api.Illustrated;
import io.mcmc.api.Layer;
import io.mcmc.api.Observations;
import io.mcmc.api.OwnStart;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.Style;
import io.mcmc.api.Workers;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.sample.Chains;
import io.mcmc.math.sample.Intervals;
import io.mcmc.models.popdyn.common.Charts;
import io.mcmc.models.popdyn.common.Sample;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** A stock-recruit curve, and all that is reported of it. */
class RecruitModel implements OwnStart, Gradient, Derived, Replicable, Illustrated {
    private static final int CURVES = 4000;
    private static final int CURVE_POINTS = 80;

    final Recruitment recruitment;
    private final Broods broods;
    private final List<Unknown> unknowns;
    private final ReferencePoints points;
    private final boolean priorOnly;

    /** Which recruitment the reference points are worked out from. */
    enum ReferencePoints {
        MEDIAN,
        MEAN,
        NONE
    }

    RecruitModel(Recruitment recruitment, List<Unknown> unknowns, ReferencePoints points, boolean priorOnly) {
        this.recruitment = recruitment;
        this.unknowns = unknowns;
        this.points = points;
        this.priorOnly = priorOnly;
        broods = recruitment.broods();
    }

    @Override
    public List<Quantity> parameters() {
        return unknowns.stream().map(Unknown::quantity).toList();
    }

    @Override
    public double[] start() {
        return unknowns.stream().mapToDouble(Unknown::guess).toArray();
    }

    @Override
    public double logDensity(double[] values) {
        return logDensity(values, new double[values.length]);
    }

    @Override
    public double logDensity(double[] values, double[] gradient) {
        double logPrior = Unknown.logPriors(unknowns, values, gradient);
        return priorOnly ? logPrior : logPrior + recruitment.logLikelihood(values, gradient);
    }

    @Override
    public List<Quantity> derived() {
        List<Quantity> derived =
                new ArrayList<>(List.of(unknowns.get(Recruitment.SIGMA).variance()));
        if (points != ReferencePoints.NONE) {
            Curve.REFERENCE_POINTS.forEach(name -> derived.add(Quantity.zeroOrPositive(name)));
        }
        return derived;
    }

    @Override
    public void derive(double[] draw, RandomGenerator random) {
        double variance = draw[Recruitment.SIGMA] * draw[Recruitment.SIGMA];
        draw[unknowns.size()] = variance;
        if (points != ReferencePoints.NONE) {
            double lift =
                    points == ReferencePoints.MEAN ? variance * Recruitment.inflation(recruitment.rho(draw), 0) / 2 : 0;
            recruitment
                    .curve()
                    .referencePoints(
                            Math.log(draw[Recruitment.ALPHA]) + lift,
                            draw[Recruitment.BETA],
                            draw,
                            unknowns.size() + 1);
        }
    }

    @Override
    public Observations observations() {
        return new Observations(broods.recruitColumn(), broods.recruits(), new double[0], broods.tableRows(), false);
    }

    @Override
    public void replicate(double[] draw, RandomGenerator random, double[] values) {
        double rho = recruitment.rho(draw);
        double residual = 0;
        for (int i = 0; i < values.length; i++) {
            double carried = recruitment.carried(rho, i);
            double sd = draw[Recruitment.SIGMA] * Math.sqrt(Recruitment.inflation(rho, carried));
            residual = carried * residual + sd * random.nextGaussian();
            values[i] = recruitment.median(draw[Recruitment.ALPHA], draw[Recruitment.BETA], broods.spawners()[i])
                    * Math.exp(residual);
        }
    }

    @Override
    public List<Figure> figures(Draws draws, Workers workers) {
        Sample sample = new Sample(draws, workers);
        double[] alphas = Chains.spaced(sample.all("alpha"), CURVES);
        double[] betas = Chains.spaced(sample.all("beta"), CURVES);
        double[] x = Charts.grid(0, 1.15 * broods.mostSpawners(), CURVE_POINTS);
        Intervals curve = sample.intervals(
                x.length,
                at -> IntStream.range(0, alphas.length)
                        .mapToDouble(i -> recruitment.median(alphas[i], betas[i], x[at]))
                        .toArray());
        List<Layer> layers = Charts.ribbon(x, curve, Style.Colour.BLUE, "median recruitment");
        if (points != ReferencePoints.NONE) {
            double[] ends = {
                0,
                Math.min(x[x.length - 1], Arrays.stream(broods.recruits()).max().orElseThrow())
            };
            layers.add(new Layer.Line(Style.GUIDE.labelled("replacement"), ends, ends));
        }
        layers.add(new Layer.Points(
                Style.of(Style.Colour.BLACK).labelled("observed"), broods.spawners(), broods.recruits()));
        return List.of(
                Figure.of(
                        "recruitment",
                        "The recruitment curve, with its 95% interval",
                        Charts.fromZero(broods.spawnerColumn()),
                        Charts.fromZero(broods.recruitColumn()),
                        layers.toArray(Layer[]::new)),
                Charts.priors(unknowns, sample));
    }

    /** With independent residuals, each brood can be left out in turn. */
    static final class Independent extends RecruitModel implements Pointwise {
        Independent(Recruitment recruitment, List<Unknown> unknowns, ReferencePoints points, boolean priorOnly) {
            super(recruitment, unknowns, points, priorOnly);
        }

        @Override
        public void logLikelihoods(double[] draw, int from, int to, double[] out) {
            double sigma = draw[Recruitment.SIGMA];
            double logAlpha = Math.log(draw[Recruitment.ALPHA]);
            for (int i = from; i < to; i++) {
                out[i - from] =
                        StandardNormal.logDensity(recruitment.residual(logAlpha, draw[Recruitment.BETA], i) / sigma)
                                - Math.log(sigma * recruitment.broods().recruits()[i]);
            }
        }
    }
}
