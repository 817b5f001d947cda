package io.mcmc.models.latent.sampler;

import io.mcmc.api.Density;
import io.mcmc.models.latent.trait.Coefficients;
import io.mcmc.models.latent.trait.Layout;
import io.mcmc.models.latent.trait.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** All the {@link FrameMove}s that suit a posterior, for one chain. */
final class FrameMoves {
    private final List<Step> steps = new ArrayList<>();
    private final double[] trial;

    /** A move, with the log likelihood that it disturbs and a guess at that likelihood's information. */
    record Step(FrameMove move, @Nullable Density disturbed, double information) {}

    /**
     * Chooses the moves.
     *
     * @param aligned the symmetries that are removed from the draws afterwards, and so need no exploring
     * @param planner completes a move, or declines one that would cost too much
     */
    FrameMoves(Coefficients prior, Symmetry aligned, int stateSize, Function<FrameMove, Optional<Step>> planner) {
        trial = new double[stateSize];
        List<FrameMove> moves = new ArrayList<>();
        Layout layout = prior.layout();
        for (int lane = 1; lane <= layout.factors(); lane++) {
            moves.add(new FrameMove(FrameMove.Kind.SCALE, prior, lane, lane));
            if (!aligned.joins(lane, lane)) {
                moves.add(new FrameMove(FrameMove.Kind.MIRROR, prior, lane, lane));
            }
            for (int other = 0; other <= layout.factors(); other++) {
                boolean canShift =
                        IntStream.range(0, layout.columns()).anyMatch(j -> !prior.fixed()[layout.loading(0, j)]);
                boolean redundant = other > lane && aligned.joins(lane, other);
                if (other == 0 ? canShift : other != lane && !redundant) {
                    moves.add(new FrameMove(FrameMove.Kind.SHEAR, prior, lane, other));
                }
                if (other > lane && !redundant && isFree(prior, lane) && isFree(prior, other)) {
                    moves.add(new FrameMove(FrameMove.Kind.TURN, prior, lane, other));
                }
            }
        }
        for (FrameMove move : moves) {
            planner.apply(move).ifPresent(steps::add);
        }
    }

    private static boolean isFree(Coefficients prior, int lane) {
        return Arrays.stream(prior.layout().lane(lane)).noneMatch(place -> prior.fixed()[place]);
    }

    /** Makes each move once, perhaps leaving out those that leap, and returns the change in the log likelihood. */
    double sweep(double[] state, boolean leaps, RandomGenerator random) {
        double change = 0;
        for (Step step : steps) {
            if (leaps || !step.move.leaps()) {
                change += step.move.step(state, step.disturbed, step.information, trial, random);
            }
        }
        return change;
    }
}
