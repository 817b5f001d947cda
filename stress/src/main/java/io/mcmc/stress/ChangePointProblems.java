package io.mcmc.stress;

import java.util.List;

final class ChangePointProblems {
    static final List<Kind> KINDS = List.of();

    private ChangePointProblems() {}
}
