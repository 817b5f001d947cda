package example.siteerror;

import io.mcmc.api.Coordinates;
import io.mcmc.api.Kernel;
import io.mcmc.api.Sampler;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.sampling.Unconstrained;
import io.mcmc.sampling.geometry.Ellipse;
import io.mcmc.sampling.geometry.Mode;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/** What all chains share: the sites' sketch, and the shape of the hyperparameters' posterior. */
record SiteSampler(SiteErrorModel model, Sketch sketch, Ellipse shape, Workers workers) implements Sampler {
    private static final int ROUNDS = 4;

    /** Alternates between sketching and drawing the sites, and moving the hyperparameters to their mode. */
    static SiteSampler prepare(SiteErrorModel model, SamplingContext context) {
        Panel panel = model.study().panel();
        double[] hyperparameters = model.priors().nearest(typicalLogRate(panel), 1, 1, 0.7);
        double[] widths = new double[Hyperpriors.COUNT];
        Arrays.fill(widths, 1 / Math.sqrt(panel.sites()));
        for (int round = 1; ; round++) {
            Sketch sketch = new Sketch(panel, hyperparameters, context.workers());
            Carried carried = new Carried(panel, model.priors(), sketch, context.workers());
            carried.values().forget();
            for (int i = 0; i < SiteKernel.SETTLING_STEPS; i++) {
                carried.values().update(Population.both(hyperparameters), sketch, context.random(), context.workers());
            }
            carried.anchorAt(hyperparameters);
            Coordinates density = Unconstrained.of(carried);
            double[] point = new double[Hyperpriors.COUNT];
            density.toPoint(hyperparameters, point);
            Ellipse shape = Mode.near(density, point, Workers.SERIAL)
                    .map(Mode::ellipse)
                    .orElse(Ellipse.diagonal(point, widths));
            if (round == ROUNDS) {
                return new SiteSampler(model, sketch, shape, context.workers());
            }
            density.toParameters(shape.centre(), hyperparameters);
        }
    }

    private static double typicalLogRate(Panel panel) {
        return IntStream.range(0, panel.sites())
                .mapToObj(panel::totals)
                .filter(totals -> totals.rows() > 0)
                .mapToDouble(totals -> Math.log((totals.alt() + 0.5) / totals.depth()))
                .average()
                .orElseThrow();
    }

    @Override
    public String name() {
        return "gibbs";
    }

    @Override
    public Kernel newKernel(RandomGenerator random) {
        return new SiteKernel(this, random);
    }

    @Override
    public double efficiency() {
        return 0.55;
    }
}
