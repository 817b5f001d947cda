import io.mcmc.api.InputException;
import io.mcmc.api.Option;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import io.mcmc.api.Tool;
import java.util.List;

/** A tool: {@code mcmc bayes --plugin Bayes.java --chance 0.01 --likelihood-ratio 20}. */
public final class Bayes implements Tool {
    private static final Option<Double> CHANCE = Option.number("chance", "The probability before the evidence.");
    private static final Option<Double> RATIO = Option.number("likelihood-ratio", "The strength of the evidence.");

    @Override
    public String name() {
        return "bayes";
    }

    @Override
    public String description() {
        return "Update a probability by Bayes' rule";
    }

    @Override
    public List<Option<?>> options() {
        return List.of(CHANCE, RATIO);
    }

    @Override
    public Result run(Input input) {
        double before = input.options().get(CHANCE);
        double ratio = input.options().get(RATIO);
        if (before < 0 || before > 1 || ratio <= 0) {
            throw new InputException("--chance must lie between 0 and 1, and --likelihood-ratio must be positive.");
        }
        List<Object> row = List.of(before, before * ratio / (before * ratio + 1 - before));
        ResultTable table = new ResultTable("update", "Probabilities", List.of("before", "after"), List.of(row));
        return new Result(List.of(table), List.of());
    }
}
