package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Var;
import java.util.Collection;
import java.util.Optional;

/** What the names in an expression stand for. A name in scope hides a constant of the language. */
public interface Scope {
    Collection<String> names();

    /** The value of one of the {@link #names}. It may refuse by pointing at the name. */
    Var value(Expression.Name name);

    /** Asked first at every node, for a value that is to stand in place of the language's own. */
    default Optional<Var> override(Expression node) {
        return Optional.empty();
    }
}
