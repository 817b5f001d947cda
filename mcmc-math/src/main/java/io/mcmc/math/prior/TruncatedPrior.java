package io.mcmc.math.prior;

import io.mcmc.api.Support;
import io.mcmc.math.catalogue.Truncated;
import io.mcmc.math.expression.Expression.Literal;
import java.util.StringJoiner;

/** A prior that a user stated, which describes itself as users write it. */
final class TruncatedPrior extends Truncated {
    private final Family family;

    /** The interval must lie within the family's support. */
    TruncatedPrior(Family family, double[] arguments, Support support) {
        super(family.entry(), arguments, support);
        this.family = family;
    }

    /** Whether the interval holds enough probability to renormalise by. */
    boolean hasMass() {
        return hasMass(family.leastLogTail());
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(",", family() + "(", ")");
        for (double argument : arguments()) {
            text.add(Literal.format(argument));
        }
        return isCut() ? text + " truncated to " + describe(support()) : text.toString();
    }

    static String describe(Support interval) {
        return "(" + Literal.format(interval.lower()) + ", " + Literal.format(interval.upper()) + ")";
    }
}
