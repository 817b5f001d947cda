package io.mcmc.stress;

import java.util.List;

final class LatentProblems {
    static final List<Kind> KINDS = List.of();

    private LatentProblems() {}
}
