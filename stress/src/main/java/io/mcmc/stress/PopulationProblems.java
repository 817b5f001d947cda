package io.mcmc.stress;

import java.util.List;

final class PopulationProblems {
    static final List<Kind> KINDS = List.of();

    private PopulationProblems() {}
}
