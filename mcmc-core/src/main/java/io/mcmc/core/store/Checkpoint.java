package io.mcmc.core.store;

import io.mcmc.api.Sampler;
import io.mcmc.diagnostics.Convergence;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * How far a run has come. Only the draws that it lists belong to the run.
 *
 * @param handOvers why each earlier sampler gave way to its fallback
 * @param sampler the name of the sampler in use; empty until one is warmed up
 * @param roundEnd the number of iterations at which the stopping rule next looks, or last looked
 * @param laggards the quantities that it judges first; empty if there are so few that it judges all at once
 * @param chains empty until the warm-up is over
 * @param build of the code that saved the kernels' states, and alone can read them; empty if it is not known
 */
public record Checkpoint(
        Goal goal,
        List<String> handOvers,
        String sampler,
        boolean exact,
        int roundEnd,
        List<Integer> laggards,
        boolean finished,
        List<ChainState> chains,
        String build) {

    /** The state before any warm-up. */
    public static Checkpoint start(Goal goal, List<String> handOvers) {
        return new Checkpoint(goal, handOvers, "", false, 0, List.of(), false, List.of(), "");
    }

    /** This state, about to go on towards a goal. */
    public Checkpoint towards(Goal next) {
        int end = next.fixed()
                ? next.maxDraws()
                : Math.min(goal.fixed() ? Math.max(1, iterations()) : roundEnd, next.maxDraws());
        return new Checkpoint(next, handOvers, sampler, exact, end, laggards, false, chains, build);
    }

    /**
     * This state after a warm-up, which is a second one if there are chains already.
     *
     * @param reasons why the samplers before the chosen one gave way
     */
    public Checkpoint warmedUp(Sampler chosen, List<String> reasons, List<ChainState> states, String by) {
        boolean allExact = chosen.mayStandStill() && (exact || chains.isEmpty());
        return new Checkpoint(goal, reasons, chosen.name(), allExact, roundEnd, laggards, false, states, by);
    }

    public Checkpoint nextRound(int end, List<Integer> watched) {
        return new Checkpoint(goal, handOvers, sampler, exact, end, watched, false, chains, build);
    }

    /** This state, with one chain further on. */
    public Checkpoint with(int index, ChainState chain) {
        List<ChainState> states = new ArrayList<>(chains);
        states.set(index, chain);
        return withChains(states);
    }

    public Checkpoint withChains(List<ChainState> states) {
        return new Checkpoint(
                goal, handOvers, sampler, exact, roundEnd, laggards, finished, List.copyOf(states), build);
    }

    /** This state, whose chains must warm up again before they go on. */
    public Checkpoint ofUnknownBuild() {
        return new Checkpoint(goal, handOvers, sampler, exact, roundEnd, laggards, finished, chains, "");
    }

    public Checkpoint finish() {
        return new Checkpoint(goal, handOvers, sampler, exact, roundEnd, laggards, true, chains, build);
    }

    public Convergence.Origin origin() {
        return exact ? Convergence.Origin.EXACT : Convergence.Origin.CHAIN;
    }

    /** The iterations of the chain that has come furthest. */
    public int iterations() {
        int most = 0;
        for (ChainState chain : chains) {
            most = Math.max(most, chain.iterations());
        }
        return most;
    }

    /** The kept draws that every chain has. */
    public int length() {
        int least = chains.isEmpty() ? 0 : Integer.MAX_VALUE;
        for (ChainState chain : chains) {
            least = Math.min(least, chain.kept());
        }
        return least;
    }

    /** The first fault that a kernel reports. */
    public Optional<String> fault() {
        for (ChainState chain : chains) {
            if (chain.fault().isPresent()) {
                return chain.fault();
            }
        }
        return Optional.empty();
    }

    void write(DataOutput out) throws IOException {
        out.writeInt(goal.ess());
        out.writeInt(goal.maxDraws());
        out.writeBoolean(goal.fixed());
        Binary.writeList(out, handOvers, DataOutput::writeUTF);
        out.writeUTF(sampler);
        out.writeBoolean(exact);
        out.writeInt(roundEnd);
        Binary.writeList(out, laggards, DataOutput::writeInt);
        out.writeBoolean(finished);
        Binary.writeList(out, chains, (to, chain) -> chain.write(to));
        out.writeUTF(build);
        for (ChainState chain : chains) {
            Binary.writeList(out, chain.transitionBlocks(), DataOutput::writeInt);
        }
    }

    /** A checkpoint that was written in format 1 ends before the build and the transitions' blocks. */
    static Checkpoint read(DataInputStream in) throws IOException {
        Checkpoint read = new Checkpoint(
                new Goal(in.readInt(), in.readInt(), in.readBoolean()),
                Binary.readList(in, DataInput::readUTF),
                in.readUTF(),
                in.readBoolean(),
                in.readInt(),
                Binary.readList(in, DataInput::readInt),
                in.readBoolean(),
                Binary.readList(in, ChainState::read),
                in.available() > Integer.BYTES ? in.readUTF() : "");
        List<ChainState> states = new ArrayList<>();
        for (ChainState chain : read.chains) {
            boolean listed = in.available() > Integer.BYTES;
            states.add(chain.inBlocks(chain.blocks(), listed ? Binary.readList(in, DataInput::readInt) : List.of()));
        }
        return read.withChains(states);
    }
}
