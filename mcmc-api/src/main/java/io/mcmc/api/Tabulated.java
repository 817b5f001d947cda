package io.mcmc.api;

/** A model with tables and findings of its own, which follow the summary and appear in the report. */
public interface Tabulated extends Model {
    /** Makes them from the stored draws: the parameters, followed by any {@link Derived} quantities. */
    Result tables(Draws draws, Workers workers);
}
