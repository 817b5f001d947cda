package io.mcmc.sampling.move;

import io.mcmc.api.Options;
import io.mcmc.api.Proposal;
import io.mcmc.sampling.geometry.Densities;
import io.mcmc.sampling.geometry.Ellipse;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.random.RandomGenerator;

/** Normal steps that learn the posterior's covariance, and a size that accepts about as often as is best. */
public final class AdaptiveRandomWalk implements Proposal {
    /** For the service loader. */
    public AdaptiveRandomWalk() {}

    @Override
    public String name() {
        return "adaptive-random-walk";
    }

    @Override
    public String description() {
        return "Metropolis steps whose size and shape are learnt in warm-up";
    }

    @Override
    public Proposer newProposer(int dimension, Options options) {
        return new Steps(dimension);
    }

    private static final class Steps implements Adaptive {
        private final int dimension;
        private final StepSize tuner;
        private final ShapeAdaptation adaptation;
        private Ellipse shape;
        private double size;
        private long seen;

        Steps(int dimension) {
            this.dimension = dimension;
            size = 2.38 / Math.sqrt(dimension);
            tuner = new StepSize(size, 0.234 + 0.206 / dimension);
            shape = Ellipse.unit(new double[dimension]);
            adaptation = new ShapeAdaptation(shape, Integer.MAX_VALUE);
        }

        @Override
        public double propose(double[] current, double[] candidate, RandomGenerator random) {
            System.arraycopy(current, 0, candidate, 0, dimension);
            shape.addStep(size, Densities.noise(dimension, random), candidate);
            return 0;
        }

        @Override
        public void adapt(double[] point, double acceptance) {
            tuner.observe(acceptance);
            // A walk needs some steps for each dimension to forget where it was.
            if (++seen % (2L * dimension) == 0 && adaptation.observe(point)) {
                shape = adaptation.shape();
                tuner.restart();
            }
            size = tuner.settled();
        }

        @Override
        public void save(DataOutput out) throws IOException {
            shape.save(out);
            out.writeDouble(size);
        }

        @Override
        public void restore(DataInput in) throws IOException {
            shape = Ellipse.restore(in, dimension);
            size = in.readDouble();
        }
    }
}
