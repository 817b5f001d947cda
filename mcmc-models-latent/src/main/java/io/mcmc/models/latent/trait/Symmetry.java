package io.mcmc.models.latent.trait;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The rotations and reflections that leave a posterior unchanged. Factors belong to one group if nothing tells them
 * apart: their priors are centred on 0 with the same precisions, they have no signs, and the same elements are fixed, at
 * 0. Any orthogonal map within a group is then a symmetry; a group of one can only change its sign.
 *
 * @param groups the lanes of each
 */
public record Symmetry(List<int[]> groups) {
    public static final Symmetry NONE = new Symmetry(List.of());

    public static Symmetry of(Coefficients prior) {
        List<int[]> groups = new ArrayList<>();
        BitSet placed = new BitSet();
        int factors = prior.layout().factors();
        for (int lane = 1; lane <= factors; lane++) {
            int first = lane;
            if (!placed.get(first) && isCentred(prior, first)) {
                int[] group = IntStream.rangeClosed(first, factors)
                        .filter(other -> isCentred(prior, other) && areAlike(prior, first, other))
                        .toArray();
                Arrays.stream(group).forEach(placed::set);
                groups.add(group);
            }
        }
        return new Symmetry(groups);
    }

    private static boolean isCentred(Coefficients prior, int lane) {
        return Arrays.stream(prior.layout().lane(lane))
                .allMatch(place -> prior.mean()[place] == 0 && prior.sign()[place] == 0);
    }

    private static boolean areAlike(Coefficients prior, int first, int second) {
        int[] one = prior.layout().lane(first);
        int[] other = prior.layout().lane(second);
        return IntStream.range(0, one.length)
                .allMatch(i -> prior.precision()[one[i]] == prior.precision()[other[i]]
                        && prior.fixed()[one[i]] == prior.fixed()[other[i]]);
    }

    /** Whether two lanes are in one group; for a single lane given twice, whether it is in any. */
    public boolean joins(int first, int second) {
        return groups.stream()
                .anyMatch(group -> Arrays.binarySearch(group, first) >= 0 && Arrays.binarySearch(group, second) >= 0);
    }
}
