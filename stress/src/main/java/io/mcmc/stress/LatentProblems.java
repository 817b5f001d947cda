package io.mcmc.stress;

import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Awkward data for the item-response, factor and ecological models. */
final class LatentProblems {
    private static final List<Kind> MEASUREMENT = List.of(
            new Kind(
                    "factor-too-few",
                    random -> Survey.ofBlocks(random, random.nextInt(40, 300), 2, 3)
                            .inOddUnits()
                            .fit("factor")),
            new Kind(
                    "factor-two-for-three",
                    random -> Survey.ofBlocks(random, random.nextInt(40, 200), 3, 3)
                            .fit("factor")
                            .option("factors", 2)),
            new Kind(
                    "factor-too-many",
                    random -> Survey.ofBlocks(random, random.nextInt(12, 100), 1, 6)
                            .fit("factor")
                            .option("factors", 2)),
            new Kind(
                    "factor-heywood",
                    random -> Survey.ofBlocks(random, random.nextInt(20, 80), 2, 4)
                            .withTwins(random.nextDouble(0.1, 0.7))
                            .spoil(0.01, x -> 5 * x)
                            .spoil(0.03, x -> Double.NaN)
                            .fit("factor")),
            new Kind(
                    "factor-wrong-signs",
                    random -> Survey.ofOpposites(random, random.nextInt(20, 150), 6)
                            .fit("factor")
                            .option("constrain", "lambda[x1,1]>0")
                            .option("constrain", "lambda[x2,1]>0")),
            new Kind(
                    "factor-tied-order",
                    random -> Survey.ofBlocks(random, random.nextInt(50, 300), 2, 3)
                            .fit("factor")
                            .option("factors", 2)),
            new Kind(
                    "ordinal-too-few",
                    random -> Survey.ofBlocks(random, random.nextInt(30, 80), 2, 3)
                            .cut(random.nextInt(3, 5), 1)
                            .fit("ordinal-factor")),
            new Kind(
                    "mixed-too-few",
                    random -> Survey.ofBlocks(random, random.nextInt(30, 80), 2, 3)
                            .cut(3, 2)
                            .fit("mixed-factor")
                            .option("ordinal", "x1,x3,x5")),
            new Kind(
                    "irt-too-few",
                    random -> Survey.ofBlocks(random, random.nextInt(40, 100), 2, 4)
                            .binary()
                            .fit("irt")),
            new Kind("irt-even-parties", random -> court(random).fit("irt")),
            new Kind(
                    "irt-wrong-anchors",
                    random -> court(random)
                            .fit("irt")
                            .option("constrain", "theta[1]>0")
                            .option("constrain", "theta[2]>0")),
            new Kind(
                    "irt-thin-bridge",
                    random -> Survey.ofOpposites(random, random.nextInt(16, 30), 20)
                            .binary()
                            .inChambers(random.nextInt(1, 3))
                            .fit("irt")),
            new Kind(
                    "robust-irt-slips",
                    random -> Survey.ofBlocks(random, random.nextInt(25, 60), 2, 4)
                            .binary()
                            .spoil(0.04, x -> 1 - x)
                            .fit("robust-irt")));

    static final List<Kind> KINDS = Stream.of(MEASUREMENT, EcologicalProblems.KINDS)
            .flatMap(List::stream)
            .toList();

    private LatentProblems() {}

    private static Survey court(RandomGenerator random) {
        return Survey.ofOpposites(random, random.nextInt(7, 20), 2 * random.nextInt(5, 12))
                .binary()
                .spoil(0.05, x -> Double.NaN);
    }
}
