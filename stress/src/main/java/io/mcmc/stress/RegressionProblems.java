package io.mcmc.stress;

import java.util.List;

final class RegressionProblems {
    static final List<Kind> KINDS = List.of();

    private RegressionProblems() {}
}
