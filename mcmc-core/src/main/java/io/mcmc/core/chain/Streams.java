package io.mcmc.core.chain;

import io.mcmc.math.random.RandomStream;
import java.util.SplittableRandom;

/** The random streams that follow from a run's seed. */
public record Streams(long seed) {
    private static final long STRIDE = 0x632BE59BD9B4E019L;

    /** A seed that is short enough to retype. */
    public static long randomSeed() {
        return new SplittableRandom().nextInt(1_000_000_000);
    }

    /** The seed of a group's fit, which follows from this seed and the label alone. */
    public long groupSeed(String label) {
        long mixed = new SplittableRandom(seed).nextLong();
        for (int i = 0; i < label.length(); i++) {
            mixed = new SplittableRandom(mixed ^ label.charAt(i)).nextLong();
        }
        // 53 bits survive any reader of JSON.
        return mixed >>> 11;
    }

    /** For what all chains share, or for a tool. */
    public RandomStream preparation() {
        return RandomStream.of(seed, 0);
    }

    /** For a chain, counted from 1. Each hand-over to another sampler gives it a fresh stream. */
    public RandomStream chain(int id, int handOvers) {
        return RandomStream.of(seed + STRIDE * handOvers, id);
    }

    /** For work on the finished draws, such as the marginal likelihood. */
    public RandomStream analysis() {
        return RandomStream.of(seed - STRIDE, 0);
    }
}
