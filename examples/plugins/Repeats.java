import io.mcmc.api.Diagnostic;
import io.mcmc.api.Result;
import io.mcmc.api.ResultTable;
import java.util.ArrayList;
import java.util.List;

/** A diagnostic: {@code mcmc diagnose RUN --plugin Repeats.java}. */
public final class Repeats implements Diagnostic {
    @Override
    public String name() {
        return "repeats";
    }

    @Override
    public String description() {
        return "The share of draws that equal the one before";
    }

    @Override
    public Result examine(Input input) {
        List<List<Object>> rows = new ArrayList<>();
        for (int q = 0; q < input.draws().quantities().size(); q++) {
            double repeats = 0;
            double steps = 0;
            for (double[] chain : input.draws().values(q)) {
                for (int i = 1; i < chain.length; i++, steps++) {
                    repeats += chain[i] == chain[i - 1] ? 1 : 0;
                }
            }
            rows.add(List.of(input.draws().quantities().get(q).name(), repeats / steps));
        }
        ResultTable table = new ResultTable(name(), description(), List.of("quantity", "repeats"), rows);
        return new Result(List.of(table), List.of());
    }
}
