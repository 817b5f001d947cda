package io.mcmc.stress;

import java.util.function.Function;
import java.util.random.RandomGenerator;

/** One way for data to be awkward, such as {@code logit-leverage}, with the simulator of such data. */
record Kind(String name, Function<RandomGenerator, Problem> simulator) {}
