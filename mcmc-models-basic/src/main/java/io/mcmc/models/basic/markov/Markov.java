package io.mcmc.models.basic.markov;

import io.mcmc.api.Finding;
import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Options;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Tool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Describes a finite Markov chain: its classes, where it settles, and how it gets there. */
public final class Markov implements Tool {
    private static final int MOST_STEPS_LISTED = 1000;
    private static final int MOST_SIMULATED = 10_000_000;

    private static final Option<Integer> STEPS = Option.integer(
            "steps",
            "Give the distribution at each step up to this one; beyond " + MOST_STEPS_LISTED + ", only at it.");
    private static final Option<Integer> SIMULATE =
            Option.integer("simulate", "Write a random path of so many steps, and count its visits.");

    @Override
    public String name() {
        return "markov";
    }

    @Override
    public String description() {
        return "The classes, stationary distributions and paths of a finite Markov chain";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(ChainInput.MATRIX, ChainInput.STATES, ChainInput.INITIAL, STEPS, SIMULATE);
    }

    @Override
    public Result run(Input input) {
        Options options = input.options();
        FiniteChain chain = ChainInput.chain(input);
        List<StateClass> classes = StateClass.of(chain);
        List<ResultTable> tables =
                new ArrayList<>(List.of(classTable(chain, classes), stationaryTable(chain, classes)));
        if (options.isGiven(STEPS)) {
            tables.add(
                    stepTable(chain, ChainInput.initial(options, chain), count(options, STEPS, 0, Integer.MAX_VALUE)));
        }
        if (options.isGiven(SIMULATE)) {
            int steps = count(options, SIMULATE, 1, MOST_SIMULATED);
            int[] path = chain.simulate(ChainInput.initial(options, chain), steps, input.random());
            tables.add(visitTable(chain, classes, path));
            return new Result(tables, List.of(limit(classes))).withFile(pathTable(chain, path));
        }
        if (options.isGiven(ChainInput.INITIAL) && !options.isGiven(STEPS)) {
            throw new InputException("--initial needs --steps or --simulate. Give one, or leave it out.");
        }
        return new Result(tables, List.of(limit(classes)));
    }

    private static int count(Options options, Option<Integer> option, int least, int most) {
        int count = options.get(option);
        if (count < least || count > most) {
            throw new InputException("--" + option.name() + " must be from " + least + " to " + most + ".");
        }
        return count;
    }

    private static Finding limit(List<StateClass> classes) {
        List<StateClass> closed = classes.stream().filter(StateClass::closed).toList();
        String verdict;
        if (closed.size() > 1) {
            verdict = "The limit depends on the start: there are " + closed.size() + " closed classes.";
        } else if (closed.get(0).period() > 1) {
            verdict = "There is no limit independent of the start: the closed class has period "
                    + closed.get(0).period() + ". The stationary distribution gives the long-run share of visits.";
        } else {
            verdict = "The limit is independent of the start: there is one closed class, and it is aperiodic.";
        }
        return new Finding(Finding.Severity.NOTE, verdict);
    }

    private static ResultTable classTable(FiniteChain chain, List<StateClass> classes) {
        List<List<Object>> rows = new ArrayList<>();
        for (StateClass each : classes) {
            String states =
                    Arrays.stream(each.members()).mapToObj(chain.states()::get).collect(Collectors.joining(", "));
            Number period = each.period() == 0 ? (Number) Double.NaN : (Number) each.period();
            rows.add(List.of(rows.size() + 1, states, each.closed(), period));
        }
        return new ResultTable(
                "classes", "Communicating classes", List.of("class", "states", "closed", "period"), rows);
    }

    private static ResultTable stationaryTable(FiniteChain chain, List<StateClass> classes) {
        Map<Integer, double[]> distributions = new TreeMap<>();
        for (int i = 0; i < classes.size(); i++) {
            if (classes.get(i).closed()) {
                distributions.put(i + 1, classes.get(i).stationary(chain));
            }
        }
        return distributionTable(
                "stationary", "The stationary distribution of each closed class", "class", chain, distributions);
    }

    private static ResultTable stepTable(FiniteChain chain, double[] initial, int steps) {
        Map<Integer, double[]> distributions = new TreeMap<>();
        if (steps > MOST_STEPS_LISTED) {
            distributions.put(steps, chain.after(initial, steps));
        } else {
            double[] current = initial;
            for (int step = 0; step <= steps; step++) {
                distributions.put(step, current);
                current = chain.step(current);
            }
        }
        return distributionTable("steps", "The distribution at each step", "step", chain, distributions);
    }

    /** A row for each distribution, and a column for each state. */
    private static ResultTable distributionTable(
            String name, String title, String key, FiniteChain chain, Map<Integer, double[]> distributions) {
        List<String> columns = new ArrayList<>(chain.states());
        columns.add(0, columns.contains(key) ? "." + key : key);
        List<List<Object>> rows = new ArrayList<>();
        distributions.forEach((label, distribution) -> {
            List<Object> row = new ArrayList<>(List.of(label));
            Arrays.stream(distribution).forEach(row::add);
            rows.add(row);
        });
        return new ResultTable(name, title, columns, rows);
    }

    private static ResultTable visitTable(FiniteChain chain, List<StateClass> classes, int[] path) {
        int steps = path.length - 1;
        int[] visits = new int[chain.size()];
        for (int step = 1; step <= steps; step++) {
            visits[path[step]]++;
        }
        List<StateClass> closed = classes.stream().filter(StateClass::closed).toList();
        Optional<double[]> stationary = closed.stream()
                .filter(each -> closed.size() == 1 || each.contains(path[steps]))
                .findFirst()
                .map(each -> each.stationary(chain));
        List<List<Object>> rows = new ArrayList<>();
        for (int state = 0; state < visits.length; state++) {
            double expected = stationary.isPresent() ? stationary.get()[state] : Double.NaN;
            rows.add(List.of(chain.states().get(state), visits[state], (double) visits[state] / steps, expected));
        }
        return new ResultTable(
                "visits",
                "The path's visits after its start, beside the stationary distribution that it settles in",
                List.of("state", "visits", "frequency", "stationary"),
                rows);
    }

    private static ResultTable pathTable(FiniteChain chain, int[] path) {
        List<List<Object>> rows = new ArrayList<>(path.length);
        for (int step = 0; step < path.length; step++) {
            rows.add(List.of(step, chain.states().get(path[step])));
        }
        return new ResultTable("path", "A simulated path", List.of("step", "state"), rows);
    }
}
