package io.mcmc.models.latent.sampler;

import io.mcmc.math.distribution.StandardNormal;
import io.mcmc.math.linalg.Matrices;
import io.mcmc.math.transform.Cutpoints;
import io.mcmc.models.latent.input.Indicator;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Traits;
import java.util.Arrays;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;

/**
 * Where chains start: near some guess at the scores, turned to suit the constraints and priors. A chain that started
 * mirrored might stay so, with its anchors pressed against 0.
 */
public final class Start {
    private static final int ATTEMPTS = 12;
    private static final int SWEEPS = 6;
    private static final int ANGLES = 24;
    private static final double JITTER = 0.25;

    /** A standardised loading or score that a guess cannot tell from 0. */
    private static final double SLIGHT = 0.15;

    /** A prior with this precision or more holds a standardised loading much as a fixed value does. */
    private static final double TIGHT = 10;

    private final Traits traits;
    private final Layout layout;
    private final Coefficients prior;
    private final double[] centre;

    private Start(Traits traits, double[] centre) {
        this.traits = traits;
        this.centre = centre;
        layout = traits.layout();
        prior = traits.prior();
    }

    /** Takes uncorrelated scores with a mean square of 1. */
    public Start(Traits traits, Components components, double[][] scores, RandomGenerator random) {
        this(traits, new double[traits.size()]);
        guess(components, scores);
        orient(random);
        adoptScorePriors();
    }

    /** A start whose factors are the scores as they are given. */
    public static Start unoriented(Traits traits, Components components, double[][] scores) {
        Start start = new Start(traits, new double[traits.size()]);
        start.guess(components, scores);
        start.adoptScorePriors();
        return start;
    }

    public double[] centre() {
        return centre.clone();
    }

    /** This start with one factor facing the other way. */
    public Start mirrored(int lane) {
        double[] image = centre.clone();
        double mean = scoreMean(lane);
        for (int place : layout.lane(lane)) {
            image[place] = (place < layout.loading(0, 0) ? 2 * mean : 0) - centre[place];
        }
        for (int j = 0; j < layout.columns(); j++) {
            image[layout.loading(0, j)] += 2 * mean * centre[layout.loading(lane, j)];
        }
        return new Start(traits, image);
    }

    /** Whether some constraint or tight prior does not suit the guess, so that another orientation may do as well. */
    public boolean conflicts() {
        return IntStream.rangeClosed(1, layout.factors())
                .flatMap(lane -> Arrays.stream(layout.lane(lane)))
                .anyMatch(this::conflicts);
    }

    private boolean conflicts(int place) {
        boolean isScore = place < layout.loading(0, 0);
        double sd = scoreSd(layout.laneOf(place));
        double unit = isScore ? sd : 1 / sd;
        double value = centre[place] / unit;
        double mean = prior.mean()[place] / unit;
        if (prior.fixed()[place] || (!isScore && prior.precision()[place] * unit * unit >= TIGHT)) {
            return Math.abs(value - mean) > SLIGHT + Math.abs(mean) / 2;
        }
        return prior.sign()[place] != 0 && prior.sign()[place] * value < SLIGHT;
    }

    private void guess(Components components, double[][] scores) {
        for (int k = 0; k < layout.factors(); k++) {
            System.arraycopy(scores[k], 0, centre, layout.score(k + 1, 0), layout.subjects());
        }
        for (int j = 0; j < layout.columns(); j++) {
            guessColumn(j, components.correlations(j, scores));
        }
    }

    private void guessColumn(int j, double[] correlations) {
        Indicator column = traits.answers().columns().get(j);
        double unique = 1 - Matrices.dot(correlations, correlations);
        double stretch = column.isContinuous() ? 1 : 1 / Math.sqrt(unique);
        for (int k = 0; k < correlations.length; k++) {
            centre[layout.loading(k + 1, j)] = stretch * correlations[k];
        }
        int slot = layout.end() + traits.slots()[j];
        if (column.isContinuous()) {
            centre[slot] = Math.log(unique);
            return;
        }
        int[] counts = column.counts();
        double below = 0;
        double[] cutpoints = new double[counts.length - 1];
        for (int level = 0; level < cutpoints.length; level++) {
            below += counts[level] + 0.5;
            cutpoints[level] = stretch * StandardNormal.quantile(below / (column.size() + 0.5 * counts.length));
        }
        centre[layout.loading(0, j)] = -cutpoints[0];
        Cutpoints.toLogGaps(cutpoints[0], cutpoints, 1, centre, slot + 1, cutpoints.length - 1);
    }

    /** Applies the orthogonal map with the least misfit, found by rotations in pairs from several beginnings. */
    private void orient(RandomGenerator random) {
        int factors = layout.factors();
        int[][] lanes = new int[factors][];
        Arrays.setAll(lanes, k -> layout.lane(k + 1));
        int[] telling = IntStream.range(0, lanes[0].length)
                .filter(row -> Arrays.stream(lanes).anyMatch(lane -> tells(lane[row])))
                .toArray();
        double[][] best = Matrices.identity(factors);
        double least = Double.POSITIVE_INFINITY;
        for (int attempt = 0; attempt < (factors == 1 ? 1 : ATTEMPTS) && telling.length > 0; attempt++) {
            double[][] map = Matrices.identity(factors);
            double misfit = improve(map, lanes, telling, random);
            if (misfit < least) {
                least = misfit;
                best = map;
            }
        }
        for (int row = 0; row < lanes[0].length; row++) {
            double[] turned = Matrices.times(best, rowOf(lanes, row));
            for (int k = 0; k < factors; k++) {
                centre[lanes[k][row]] = turned[k];
            }
        }
    }

    /** Whether an element bears on the orientation. */
    private boolean tells(int place) {
        return prior.fixed()[place] || prior.givesDirection(place);
    }

    private double[] rowOf(int[][] lanes, int row) {
        double[] values = new double[lanes.length];
        for (int k = 0; k < values.length; k++) {
            values[k] = centre[lanes[k][row]];
        }
        return values;
    }

    private double improve(double[][] map, int[][] lanes, int[] telling, RandomGenerator random) {
        double[][] rows =
                Arrays.stream(telling).mapToObj(row -> rowOf(lanes, row)).toArray(double[][]::new);
        for (int sweep = 0; sweep <= SWEEPS; sweep++) {
            for (int k = 0; k < map.length; k++) {
                for (int l = 0; l < k; l++) {
                    double[] first = map[k];
                    double[] second = map[l];
                    double phase = random.nextDouble(Math.PI);
                    double least = Double.POSITIVE_INFINITY;
                    // The first sweep only scrambles the map; later ones try no turn at all among their angles.
                    for (int step = 0; step < (sweep == 0 ? 1 : ANGLES); step++) {
                        double angle = sweep > 0 && step == 0 ? 0 : phase + Math.PI * step / ANGLES;
                        double[] one = Matrices.plus(Matrices.scaled(Math.cos(angle), first), Math.sin(angle), second);
                        double[] two = Matrices.plus(Matrices.scaled(Math.cos(angle), second), -Math.sin(angle), first);
                        double misfit = face(one, lanes[k], telling, rows) + face(two, lanes[l], telling, rows);
                        if (misfit < least) {
                            least = misfit;
                            map[k] = one;
                            map[l] = two;
                        }
                    }
                }
            }
        }
        return IntStream.range(0, map.length)
                .mapToDouble(k -> face(map[k], lanes[k], telling, rows))
                .sum();
    }

    /** Gives a factor's direction the better of its two signs, and returns its misfit. */
    private double face(double[] direction, int[] lane, int[] telling, double[][] rows) {
        double kept = 0;
        double negated = 0;
        for (int i = 0; i < telling.length; i++) {
            double value = Matrices.dot(direction, rows[i]);
            kept += misfit(lane[telling[i]], value);
            negated += misfit(lane[telling[i]], -value);
        }
        if (negated < kept) {
            Arrays.setAll(direction, k -> -direction[k]);
        }
        return Math.min(kept, negated);
    }

    /** How badly a standardised value suits an element. Constraints far outweigh the means of priors. */
    private double misfit(int place, double standardised) {
        boolean isScore = place < layout.loading(0, 0);
        int lane = layout.laneOf(place);
        double value = isScore ? scoreMean(lane) + scoreSd(lane) * standardised : standardised / scoreSd(lane);
        double gap = value - prior.mean()[place];
        if (prior.fixed()[place]) {
            return 100 * gap * gap;
        }
        double inside = prior.sign()[place] * standardised;
        double wrong = Math.min(0, prior.sign()[place] * value);
        return 100 * wrong * wrong - inside + (isScore ? 0 : 0.5 * prior.precision()[place] * gap * gap);
    }

    private int freeScore(int lane) {
        int place = layout.score(lane, 0);
        while (prior.fixed()[place] && place < layout.score(lane, layout.subjects() - 1)) {
            place++;
        }
        return place;
    }

    private double scoreMean(int lane) {
        return prior.fixed()[freeScore(lane)] ? 0 : prior.mean()[freeScore(lane)];
    }

    private double scoreSd(int lane) {
        return prior.fixed()[freeScore(lane)] ? 1 : 1 / Math.sqrt(prior.precision()[freeScore(lane)]);
    }

    /** Gives the scores their prior's location and scale, with the linear predictors unchanged. */
    private void adoptScorePriors() {
        for (int lane = 1; lane <= layout.factors(); lane++) {
            double mean = scoreMean(lane);
            double sd = scoreSd(lane);
            for (int i = 0; i < layout.subjects(); i++) {
                centre[layout.score(lane, i)] = mean + sd * centre[layout.score(lane, i)];
            }
            for (int j = 0; j < layout.columns(); j++) {
                centre[layout.loading(lane, j)] /= sd;
                centre[layout.loading(0, j)] -= mean * centre[layout.loading(lane, j)];
            }
        }
    }

    /** A guess at each element's posterior sd given the others at a state; 0 where it is fixed. */
    static double[] roughSds(Traits traits, double[] centre) {
        Layout layout = traits.layout();
        Coefficients prior = traits.prior();
        double[] sds = Arrays.copyOf(prior.precision(), centre.length);
        for (int j = 0; j < layout.columns(); j++) {
            Indicator column = traits.answers().columns().get(j);
            double information = column.isContinuous() ? Math.exp(-centre[layout.end() + traits.slots()[j]]) : 0.4;
            for (int lane = 0; lane <= layout.factors(); lane++) {
                int loading = layout.loading(lane, j);
                for (int subject : column.subjects()) {
                    int score = layout.score(lane, subject);
                    sds[score] += information * centre[loading] * centre[loading];
                    sds[loading] += information * (lane == 0 ? 1 : centre[score] * centre[score]);
                }
            }
        }
        int end = layout.end();
        Arrays.setAll(
                sds, i -> i >= end ? traits.links().roughSd(i - end) : prior.fixed()[i] ? 0 : 1 / Math.sqrt(sds[i]));
        return sds;
    }

    /** A chain's own start, which meets every constraint. */
    public double[] jittered(RandomGenerator random) {
        double[] roughSds = roughSds(traits, centre);
        double[] state = centre.clone();
        for (int place = 0; place < state.length; place++) {
            double scale = Math.max(roughSds[place], JITTER * Math.abs(state[place]));
            state[place] += roughSds[place] > 0 ? scale * random.nextGaussian() : 0;
        }
        for (int place = 0; place < layout.end(); place++) {
            double priorSd = 1 / Math.sqrt(prior.precision()[place]);
            double mean = prior.mean()[place];
            state[place] = prior.fixed()[place]
                    ? mean
                    : Math.max(mean - 4 * priorSd, Math.min(mean + 4 * priorSd, state[place]));
            if (!prior.allows(place, state[place])) {
                state[place] = prior.bound()[place] + prior.sign()[place] * roughSds[place] * random.nextDouble(0.1, 1);
            }
        }
        return state;
    }
}
