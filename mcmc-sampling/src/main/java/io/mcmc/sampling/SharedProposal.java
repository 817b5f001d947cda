package io.mcmc.sampling;

import io.mcmc.api.Bracketed;
import io.mcmc.api.Coordinates;
import io.mcmc.api.Density;
import io.mcmc.api.SamplingContext;
import io.mcmc.sampling.independence.LaplaceProposal;
import io.mcmc.sampling.independence.Pilot;
import java.util.Optional;

/** The proposal at a density's modes, and the bracket that spares evaluations, if the density offers one. */
record SharedProposal(Pilot pilot, Optional<Bracketed.Bracket> bracket) {
    static SharedProposal of(Landscape landscape, SamplingContext context) {
        Coordinates density = landscape.density();
        Optional<Bracketed.Bracket> bracket = Optional.empty();
        if (landscape.singleMode() && density instanceof Bracketed costly) {
            double[] centre = landscape.modes().get(0).ellipse().centre();
            bracket = costly.bracketAround(centre, Math.sqrt(density.dimension()) + 4);
        }

        return new SharedProposal(
                LaplaceProposal.of(density, bracket.map(SharedProposal::estimateOf), landscape.modes(), context),
                bracket);
    }

    private static Density estimateOf(Bracketed.Bracket bracket) {
        return point -> {
            double[] bounds = new double[3];
            bracket.bound(point, bounds);
            return bounds[1];
        };
    }
}
