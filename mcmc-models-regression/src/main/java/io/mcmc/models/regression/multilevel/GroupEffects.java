package io.mcmc.models.regression.multilevel;

import io.mcmc.api.Estimand;
import io.mcmc.api.GroupTerm;
import io.mcmc.math.regression.Predictors;
import io.mcmc.models.regression.base.Scheme;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Consumer;

/** What the group terms add to some rows' linear predictors. */
final class GroupEffects implements Scheme.Effects {
    private final Grouped model;
    private final Predictors rows;
    private final Consumer<String> notes;
    private final List<GroupTerm> applied;

    /** By term and then level. */
    private final Use[][] uses;

    /** What becomes of a level's effects. */
    private enum Use {
        DRAWN,
        INTEGRATED,
        ZERO
    }

    private GroupEffects(
            Grouped model, Predictors rows, Consumer<String> notes, BiFunction<Term, Integer, Use> useOfLevel) {
        this.model = model;
        this.rows = rows;
        this.notes = notes;
        applied = rows.design().groupTerms();
        uses = new Use[applied.size()][];
        for (Term term : model.terms()) {
            uses[term.index] = new Use[applied.get(term.index).levels().levels().size()];
            Arrays.setAll(uses[term.index], level -> useOfLevel.apply(term, level));
        }
    }

    /** With the drawn effects of every level that has some. */
    static GroupEffects of(Grouped model, Predictors rows, Consumer<String> notes) {
        return new GroupEffects(model, rows, notes, (term, level) -> level < term.levels ? Use.DRAWN : Use.INTEGRATED);
    }

    @Override
    public Scheme.Effects under(Estimand.Groups groups) {
        for (GroupTerm source : applied) {
            int unseen = source.levels().levels().size() - source.fittedLevels();
            if (source.perRow()) {
                notes.accept("Each row's own effect is integrated out.");
            } else if (unseen > 0 && groups == Estimand.Groups.FITTED) {
                notes.accept("Where a row names no level of " + source.group()
                        + " that the fit saw, its effects are integrated over the population.");
            }
        }
        return new GroupEffects(model, rows, notes, (term, level) -> {
            if (term.source().perRow()) {
                return Use.INTEGRATED;
            }
            return switch (groups) {
                case FITTED -> uses[term.index][level];
                case NEW -> Use.INTEGRATED;
                case TYPICAL -> Use.ZERO;
            };
        });
    }

    @Override
    public Scheme.Effects sharedOnly() {
        int[][] counts = new int[uses.length][];
        for (int t = 0; t < counts.length; t++) {
            counts[t] = new int[uses[t].length];
            for (int row : rows.designRows()) {
                counts[t][applied.get(t).levels().codes()[row]]++;
            }
        }
        return Arrays.stream(counts).flatMapToInt(Arrays::stream).noneMatch(count -> count == 1)
                ? this
                : new GroupEffects(
                        model,
                        rows,
                        notes,
                        (term, level) -> counts[term.index][level] == 1 ? Use.INTEGRATED : uses[term.index][level]);
    }

    @Override
    public void add(double[] draw, int from, int to, double[] eta, double[] variances) {
        int first = model.firstEffect();
        for (Term term : model.terms()) {
            int[] levels = applied.get(term.index).levels().codes();
            double[][] columns = applied.get(term.index).columns().toArray(double[][]::new);
            double[][] lambda = term.covariance.ofValues(draw, model.firstSpread() + term.firstSpread);
            for (int i = from; i < to; i++) {
                int row = rows.designRows()[i];
                Use use = uses[term.index][levels[row]];
                for (int j = 0; j < term.width && use == Use.DRAWN; j++) {
                    eta[i - from] += draw[first + term.effect(levels[row]) + j] * columns[j][row];
                }
                for (int j = 0; j < term.width && use == Use.INTEGRATED; j++) {
                    double loading = 0;
                    for (int k = 0; k < term.width; k++) {
                        loading += lambda[k][j] * columns[k][row];
                    }
                    variances[i - from] += loading * loading;
                }
            }
        }
    }
}
