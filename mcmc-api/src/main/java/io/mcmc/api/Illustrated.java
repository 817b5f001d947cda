package io.mcmc.api;

import java.util.List;

/** A model with figures of its own. Users plot each by its name, and all appear in the report. */
public interface Illustrated extends Model {
    /** Makes them from the stored draws: the parameters, followed by any {@link Derived} quantities. */
    List<Figure> figures(Draws draws, Workers workers);
}
