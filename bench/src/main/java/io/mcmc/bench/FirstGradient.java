package io.mcmc.bench;

import java.util.Locale;

/** Prints the seconds from building a model to its first gradient, in a fresh JVM. Takes a {@link Twin}'s name and the rows. */
public final class FirstGradient {
    private FirstGradient() {}

    public static void main(String[] arguments) {
        Twin twin = Twin.named(arguments[0], Integer.parseInt(arguments[1]));
        double[] point = twin.point();
        long start = System.nanoTime();
        twin.compiled().logDensity(point, new double[point.length]);
        System.out.printf(Locale.ROOT, "%.3f%n", (System.nanoTime() - start) / 1e9);
    }
}
