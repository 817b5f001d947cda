package io.mcmc.models.latent.ecological;

import io.mcmc.api.Kernel;
import io.mcmc.math.sample.Moments;
import io.mcmc.sampling.geometry.StoredArrays;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.random.RandomGenerator;

/** One chain of an ecological model: Metropolis steps for single tables, for windows of tables, and for whole rows. */
final class RidgeKernel implements Kernel {
    private static final int WARM_UP = 300;
    private static final int MOVES_OF_ROWS = 8;
    private static final int TURNS = 6;

    /** A table's count has a smaller variance than this only where the normal likelihood has run away. */
    private static final double COLLAPSED = 1e-9;

    private final Ecology model;
    private final Plan plan;
    private final Margins margins;
    private final int size;
    private final Ridge ridge;
    private final double[][] theta;
    private final Population[] populations;
    private final List<Window> windows;
    private final Strides strides;
    private final RandomGenerator random;
    private final double[][] saved;
    private int turn;
    private int adapted;
    private int sinceJump;

    /**
     * What the search for modes has left for the chains.
     *
     * @param stranded whether the pilots stayed in separate modes that no jump can join
     */
    record Plan(List<RidgeKernel> pilots, Optional<ModeJump> jump, boolean stranded) {
        static final Plan PILOT = new Plan(List.of(), Optional.empty(), false);
    }

    /** Tables that move together, each by its height in a tent (Goodman and Sokal 1989). */
    private record Window(int[] tables, double[] heights) {}

    RidgeKernel(Ecology model, Plan plan, RandomGenerator random) {
        this.plan = plan;
        this.model = model;
        this.random = random;
        margins = model.margins();
        size = margins.size();
        ridge = new Ridge(margins, model.likelihood());
        theta = ridge.current.theta();
        populations = new Population[] {model.population(0), model.population(1)};
        windows = model.neighbours().map(graph -> windows(graph.order())).orElse(List.of());
        strides = new Strides(MOVES_OF_ROWS + 3 * size + 2 * windows.size(), random);
        saved = new double[2][size];
    }

    /** Half-overlapping windows of 4, 8, 16 and more tables. */
    private static List<Window> windows(int[] order) {
        List<Window> windows = new ArrayList<>();
        for (int half = 2; half < order.length; half *= 2) {
            for (int peak = 0; peak < order.length + half / 2; peak += half) {
                int from = Math.max(0, peak - half + 1);
                int[] tables = Arrays.copyOfRange(order, from, Math.min(order.length, peak + half));
                double[] heights = new double[tables.length];
                for (int i = 0; i < heights.length; i++) {
                    heights[i] = 1 - Math.abs(from + i - peak) / (double) half;
                }
                windows.add(new Window(tables, heights));
            }
        }
        return windows;
    }

    /** Goes on from one of the pilots, which have either met or been spread over the modes. */
    @Override
    public void warmUp(OptionalInt iterations) {
        RidgeKernel pilot = plan.pilots.get(random.nextInt(plan.pilots.size()));
        System.arraycopy(pilot.strides.sizes(), 0, strides.sizes(), 0, strides.sizes().length);
        adapted = pilot.adapted;
        startAt(pilot.theta);
        finishWarmUp(iterations.orElse(WARM_UP));
    }

    @Override
    public void warmUpFrom(double[] draw, OptionalInt iterations) {
        double[][] logits = new double[2][size];
        for (int t = 0; t < size; t++) {
            logits[0][t] = Start.logit(draw[model.position(0, t)]);
            logits[1][t] = Start.logit(draw[model.position(1, t)]);
        }
        startAt(logits);
        finishWarmUp(iterations.orElse(2 * WARM_UP));
    }

    private void finishWarmUp(int sweeps) {
        for (int done = 0; done < sweeps; done += Ecology.SWEEPS_PER_DRAW) {
            jumpIfDue();
            adapt(Math.min(Ecology.SWEEPS_PER_DRAW, sweeps - done));
        }
    }

    void startAt(double[][] logits) {
        for (int t = 0; t < size; t++) {
            ridge.propose(t, logits[0][t], logits[1][t]);
            ridge.accept(t);
        }
        for (int g = 0; g < 2; g++) {
            populations[g].level = Moments.mean(theta[g]);
            populations[g].renew(theta[g], random);
        }
    }

    /** Sweeps while the steps' sizes learn, ever more slowly. */
    void adapt(int sweeps) {
        for (int i = 0; i < sweeps; i++) {
            strides.learnAt(Math.min(0.8, 10.0 / ++adapted));
            sweep();
        }
        strides.learnAt(0);
    }

    double[] hyperparameters() {
        return ModeJump.hyperparameters(populations);
    }

    double jump(ModeJump jump) {
        return jump.apply(ridge, populations, random);
    }

    private void jumpIfDue() {
        if (plan.jump.isPresent() && ++sinceJump >= plan.jump.get().period()) {
            jump(plan.jump.get());
            sinceJump = 0;
        }
    }

    private void sweep() {
        for (int t = 0; t < size; t++) {
            int move = MOVES_OF_ROWS + 3 * t;
            moveTable(move, 0, t, false);
            moveTable(move + 1, 1, t, false);
            moveTable(move + 2, margins.rows()[0][t] < margins.rows()[1][t] ? 0 : 1, t, true);
        }
        turn = (turn + 1) % TURNS;
        for (int w = 0; w < windows.size(); w++) {
            moveWindow(MOVES_OF_ROWS + 3 * size + 2 * w + turn % 2, (w + turn) % 2, windows.get(w));
        }
        for (int move = 0; move < MOVES_OF_ROWS; move++) {
            // The held shifts travel along the slowest direction. The other three pairs take turns.
            if (move < 2 || move / 2 - 1 == turn % 3) {
                moveRow(move, move % 2, move % 4 < 2, move < 4);
            }
        }
        for (int g = 0; g < 2; g++) {
            populations[g].renew(theta[g], random);
        }
    }

    private void moveTable(int move, int row, int table, boolean held) {
        double logRatio = ridge.propose(row, table, theta[row][table] + strides.propose(move), held);
        logRatio += populations[row].logRatio(theta[row], table, ridge.change(row, table));
        if (held) {
            logRatio += populations[1 - row].logRatio(theta[1 - row], table, ridge.change(1 - row, table));
        }
        if (strides.accept(move, logRatio)) {
            populations[0].moved(ridge.change(0, table));
            populations[1].moved(ridge.change(1, table));
            ridge.accept(table);
        }
    }

    /** The prior's ratio is built up one table at a time, with the logits changed in place and put back on rejection. */
    private void moveWindow(int move, int row, Window window) {
        double step = strides.propose(move);
        double firstLevel = populations[0].level;
        double secondLevel = populations[1].level;
        double logRatio = 0;
        int done = 0;
        for (; done < window.tables.length && logRatio > Double.NEGATIVE_INFINITY; done++) {
            int table = window.tables[done];
            logRatio += ridge.propose(row, table, theta[row][table] + step * window.heights[done], true);
            for (int g = 0; g < 2; g++) {
                double change = ridge.change(g, table);
                logRatio += populations[g].logRatio(theta[g], table, change);
                populations[g].moved(change);
                saved[g][table] = theta[g][table];
                theta[g][table] = ridge.trial.theta()[g][table];
            }
        }
        if (strides.accept(move, logRatio)) {
            for (int table : window.tables) {
                ridge.accept(table);
            }
            return;
        }
        populations[0].level = firstLevel;
        populations[1].level = secondLevel;
        for (int i = 0; i < done; i++) {
            theta[0][window.tables[i]] = saved[0][window.tables[i]];
            theta[1][window.tables[i]] = saved[1][window.tables[i]];
        }
    }

    /** Shifts a row's logits with their level, or scales them about it, with both variances integrated out. */
    private void moveRow(int move, int row, boolean held, boolean shift) {
        Population own = populations[row];
        Population other = populations[1 - row];
        double step = strides.propose(move);
        double level = own.level + (shift ? step : 0);
        double factor = shift ? 1 : Math.exp(step);
        double otherLevel = other.level;
        double logRatio = shift ? 0 : step * own.stretched();
        for (int t = 0; t < size && logRatio > Double.NEGATIVE_INFINITY; t++) {
            logRatio += ridge.propose(row, t, level + factor * (theta[row][t] - own.level), held);
            otherLevel += ridge.change(1 - row, t) / size;
        }
        double[][] trial = ridge.trial.theta();
        logRatio += own.logDensity(trial[row], level) - own.logDensity(theta[row], own.level);
        if (held) {
            logRatio += other.logDensity(trial[1 - row], otherLevel) - other.logDensity(theta[1 - row], other.level);
        }
        if (strides.accept(move, logRatio)) {
            own.level = level;
            other.level = otherLevel;
            for (int t = 0; t < size; t++) {
                ridge.accept(t);
            }
        }
    }

    @Override
    public void next(double[] draw) {
        jumpIfDue();
        for (int i = 0; i < Ecology.SWEEPS_PER_DRAW; i++) {
            sweep();
        }
        for (int g = 0; g < 2; g++) {
            System.arraycopy(ridge.current.p()[g], 0, draw, Ecology.HYPERPARAMETERS + g * size, size);
            draw[g] = populations[g].level;
            draw[2 + g] = populations[g].variance;
        }
    }

    @Override
    public Optional<String> fault() {
        if (model.likelihood() instanceof TableLikelihood.Normal) {
            for (int t = 0; t < size; t++) {
                if (ridge.current.logLikelihood()[t] > -0.5 * Math.log(COLLAPSED)) {
                    return Optional.of(
                            "The normal likelihood of table " + margins.labels().get(t) + " grows without limit as"
                                    + " its chances go to 0 and 1, since a row's total equals a column's. Use --likelihood exact.");
                }
            }
        }
        return plan.stranded
                ? Optional.of("The posterior has separate modes, which differ in how the two rows explain the tables,"
                        + " and they cannot be weighed on a graph with branches or loops. Give priors that decide"
                        + " between them (--m0, --M0, --a0, --b0), or use ei-hierarchical.")
                : Optional.empty();
    }

    @Override
    public void save(DataOutput out) throws IOException {
        for (double[] values : ridge.current.arrays()) {
            StoredArrays.write(out, values);
        }
        StoredArrays.write(out, strides.sizes());
        for (Population population : populations) {
            out.writeDouble(population.level);
            out.writeDouble(population.variance);
        }
        out.writeInt(turn);
        out.writeInt(sinceJump);
    }

    @Override
    public void restore(DataInput in) throws IOException {
        for (double[] values : ridge.current.arrays()) {
            StoredArrays.read(in, values);
        }
        StoredArrays.read(in, strides.sizes());
        for (Population population : populations) {
            population.level = in.readDouble();
            population.variance = in.readDouble();
        }
        turn = in.readInt();
        sinceJump = in.readInt();
    }
}
