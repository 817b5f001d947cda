package io.mcmc.stress;

import java.util.List;

final class BasicProblems {
    static final List<Kind> KINDS = List.of();

    private BasicProblems() {}
}
