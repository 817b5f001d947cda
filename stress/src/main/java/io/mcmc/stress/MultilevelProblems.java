package io.mcmc.stress;

import java.util.List;

final class MultilevelProblems {
    static final List<Kind> KINDS = List.of();

    private MultilevelProblems() {}
}
