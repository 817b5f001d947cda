package io.mcmc.models.popdyn.common;

import io.mcmc.api.Options;
import io.mcmc.api.ResultTable;
import java.util.random.RandomGenerator;

/** A fitted model that the {@code project} tool can carry into the future. */
public interface Projectable {
    /**
     * Continues every stored draw.
     *
     * @throws InputException if the options are not those that this model needs
     */
    ResultTable project(Sample sample, Options options, RandomGenerator random);
}
