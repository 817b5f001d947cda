package io.mcmc.models.latent.modes;

import io.mcmc.math.linalg.Matrices;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Symmetry;
import io.mcmc.models.latent.trait.Traits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Coordinates for the free loadings and link parameters that no {@link Symmetry} changes. Each group of factors is turned
 * so that the loadings of its pivot columns form a lower triangle with a positive diagonal.
 */
final class Gauge {
    private final Layout layout;
    private final List<Group> groups = new ArrayList<>();
    private final int[] places;

    private record Group(int[] lanes, int[] pivots) {}

    /** Takes for pivots the columns that span the factors best in the given state. */
    Gauge(Traits traits, double[] state) {
        layout = traits.layout();
        BitSet zeros = new BitSet();
        for (int[] lanes : Symmetry.of(traits.prior()).groups()) {
            int[] pivots = pivots(loadings(lanes, state));
            groups.add(new Group(lanes, pivots));
            for (int k = 0; k < lanes.length; k++) {
                for (int later = k + 1; later < lanes.length; later++) {
                    zeros.set(layout.loading(lanes[later], pivots[k]));
                }
            }
        }
        places = IntStream.range(layout.loading(0, 0), traits.size())
                .filter(place -> place < layout.end()
                        ? !traits.prior().fixed()[place] && !zeros.get(place)
                        : traits.links().roughSd(place - layout.end()) > 0)
                .toArray();
    }

    /** As many columns as factors: each in turn has the longest loadings once those before it are projected out. */
    static int[] pivots(double[][] loadings) {
        double[][] rest = Matrices.transpose(loadings);
        int[] pivots = new int[loadings.length];
        for (int k = 0; k < pivots.length; k++) {
            for (int j = 0; j < rest.length; j++) {
                pivots[k] =
                        Matrices.dot(rest[j], rest[j]) > Matrices.dot(rest[pivots[k]], rest[pivots[k]]) ? j : pivots[k];
            }
            double[] axis = Matrices.scaled(1 / Math.max(1e-100, Matrices.norm(rest[pivots[k]])), rest[pivots[k]]);
            Arrays.setAll(rest, j -> Matrices.plus(rest[j], -Matrices.dot(rest[j], axis), axis));
        }
        return pivots;
    }

    int dimension() {
        return places.length;
    }

    private double[][] loadings(int[] lanes, double[] state) {
        double[][] loadings = new double[lanes.length][];
        for (int k = 0; k < lanes.length; k++) {
            int first = layout.loading(lanes[k], 0);
            loadings[k] = Arrays.copyOfRange(state, first, first + layout.columns());
        }
        return loadings;
    }

    /** Turns a group's loadings to the axes that Gram-Schmidt makes of some directions. */
    private void turn(Group group, double[][] directions, double[] state) {
        for (int k = 0; k < directions.length; k++) {
            for (int l = 0; l < k; l++) {
                directions[k] =
                        Matrices.plus(directions[k], -Matrices.dot(directions[k], directions[l]), directions[l]);
            }
            directions[k] = Matrices.scaled(1 / Matrices.norm(directions[k]), directions[k]);
        }
        double[][] turned = Matrices.times(directions, loadings(group.lanes, state));
        for (int k = 0; k < turned.length; k++) {
            System.arraycopy(turned[k], 0, state, layout.loading(group.lanes[k], 0), layout.columns());
        }
    }

    double[] coordinates(double[] state) {
        double[] turned = state.clone();
        for (Group group : groups) {
            double[][] directions = new double[group.lanes.length][group.lanes.length];
            for (int k = 0; k < directions.length; k++) {
                for (int l = 0; l < directions.length; l++) {
                    directions[k][l] = state[layout.loading(group.lanes[l], group.pivots[k])];
                }
            }
            turn(group, directions, turned);
        }
        double[] coordinates = new double[places.length];
        for (int i = 0; i < places.length; i++) {
            coordinates[i] = turned[places[i]];
        }
        return coordinates;
    }

    /** The log volume of all the states with these coordinates, up to a constant; NaN or infinite if there are none. */
    double logVolume(double[] coordinates) {
        double sum = 0;
        for (Group group : groups) {
            for (int k = 0; k < group.lanes.length; k++) {
                int at = Arrays.binarySearch(places, layout.loading(group.lanes[k], group.pivots[k]));
                sum += at < 0 ? Double.NaN : (group.lanes.length - 1 - k) * Math.log(coordinates[at]);
            }
        }
        return sum;
    }

    /** Gives a state these coordinates, in a uniformly random orientation. Its scores are left as they were. */
    void place(double[] coordinates, double[] state, RandomGenerator random) {
        for (Group group : groups) {
            for (int lane : group.lanes) {
                Arrays.fill(state, layout.loading(lane, 0), layout.loading(lane, layout.columns()), 0);
            }
        }
        for (int i = 0; i < places.length; i++) {
            state[places[i]] = coordinates[i];
        }
        for (Group group : groups) {
            double[][] directions = new double[group.lanes.length][group.lanes.length];
            for (double[] direction : directions) {
                Arrays.setAll(direction, k -> random.nextGaussian());
            }
            turn(group, directions, state);
        }
    }
}
