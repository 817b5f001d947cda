package io.mcmc.models.popdyn.statespace;

import io.mcmc.api.Coordinates;
import io.mcmc.api.SamplingContext;
import io.mcmc.api.Workers;
import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.random.RandomStream;
import io.mcmc.sampling.geometry.Ellipse;
import java.util.Arrays;

/**
 * A state-space posterior over its whitened unknowns and the guide's noise, in which it is close to a standard normal.
 * The general samplers and the marginal likelihood work in these.
 */
public final class GuidedCoordinates implements Coordinates {
    private final Guide guide;
    private final Ellipse frame;

    /** Prepares with a fixed seed, so that a model always has the same coordinates. */
    public GuidedCoordinates(StateSpace space) {
        SamplingContext context = new SamplingContext(RandomStream.of(0, 0), Workers.SERIAL, 0);
        Tuning tuning = Survey.of(space, context, false).partition().heaviest().tuning();
        guide = tuning.guide();
        frame = tuning.jumps().shape();
    }

    @Override
    public int dimension() {
        return frame.dimension() + guide.noises();
    }

    private Particle at(double[] point) {
        int leading = frame.dimension();
        Particle particle = guide.newParticle();
        System.arraycopy(frame.pointAt(1, Arrays.copyOf(point, leading)), 0, particle.point, 0, leading);
        System.arraycopy(point, leading, particle.noise, 0, particle.noise.length);
        new GuidedPath(guide).complete(particle);
        return particle;
    }

    @Override
    public double logDensity(double[] point) {
        Particle particle = at(point);
        double logDensity = particle.logWeight + frame.logVolume();
        for (double noise : particle.noise) {
            logDensity += StandardNormal.logDensity(noise);
        }
        return logDensity;
    }

    @Override
    public void toParameters(double[] point, double[] values) {
        at(point).write(guide.space(), values);
    }

    @Override
    public void toPoint(double[] values, double[] point) {
        Particle particle = guide.particleOf(values);
        System.arraycopy(frame.standardise(particle.point), 0, point, 0, frame.dimension());
        System.arraycopy(particle.noise, 0, point, frame.dimension(), particle.noise.length);
    }
}
