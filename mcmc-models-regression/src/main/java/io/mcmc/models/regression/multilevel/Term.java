package io.mcmc.models.regression.multilevel;

import io.mcmc.api.GroupTerm;
import java.util.List;

/** A group term, and where its parameters stand. Its effects are held level by level. */
public final class Term {
    private final GroupTerm source;

    /** Its place among the formula's group terms. */
    final int index;

    final Covariance covariance;
    final int width;
    final int levels;

    /** Its first place among all terms' covariance parameters, and among their effects. */
    final int firstSpread;

    final int firstEffect;

    Term(GroupTerm source, int index, Covariance covariance, List<Term> earlier) {
        this.source = source;
        this.index = index;
        this.covariance = covariance;
        width = source.columns().size();
        levels = source.fittedLevels();
        firstSpread = earlier.stream().mapToInt(term -> term.covariance.size()).sum();
        firstEffect =
                earlier.stream().mapToInt(term -> term.width * term.levels).sum();
    }

    public GroupTerm source() {
        return source;
    }

    /** The place of a level's first effect. */
    int effect(int level) {
        return firstEffect + level * width;
    }
}
