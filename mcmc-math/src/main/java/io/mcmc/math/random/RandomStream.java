package io.mcmc.math.random;

import java.util.random.RandomGenerator;
import org.apache.commons.rng.core.RandomProviderDefaultState;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.core.source64.XoShiRo256PlusPlus;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** A xoshiro256++ generator whose state can be stored. It is for one thread at a time. */
public final class RandomStream implements RandomGenerator {
    private final XoShiRo256PlusPlus source;
    private final ZigguratSampler.NormalizedGaussian gaussian;
    private final ZigguratSampler.Exponential exponential;

    private RandomStream(XoShiRo256PlusPlus source) {
        this.source = source;
        gaussian = ZigguratSampler.NormalizedGaussian.of(source);
        exponential = ZigguratSampler.Exponential.of(source);
    }

    /** The stream with the given index among those of one seed. They start 2^128 steps apart. */
    public static RandomStream of(long seed, int index) {
        SplitMix64 seeder = new SplitMix64(seed);
        XoShiRo256PlusPlus source = new XoShiRo256PlusPlus(seeder.next(), seeder.next(), seeder.next(), seeder.next());
        for (int i = 0; i < index; i++) {
            source.jump();
        }
        return new RandomStream(source);
    }

    @Override
    public long nextLong() {
        return source.next();
    }

    @Override
    public double nextGaussian() {
        return gaussian.sample();
    }

    @Override
    public double nextGaussian(double mean, double sd) {
        return mean + sd * gaussian.sample();
    }

    @Override
    public double nextExponential() {
        return exponential.sample();
    }

    public byte[] state() {
        return ((RandomProviderDefaultState) source.saveState()).getState();
    }

    public void restore(byte[] state) {
        source.restoreState(new RandomProviderDefaultState(state));
    }
}
