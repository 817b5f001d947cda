import io.mcmc.api.Options;
import io.mcmc.api.Proposal;

/** A proposal: {@code mcmc fit MODEL --plugin Autoregressive.java --sampler autoregressive}. */
public final class Autoregressive implements Proposal {
    private static final double SHRINK = 0.9;

    @Override
    public String name() {
        return "autoregressive";
    }

    @Override
    public String description() {
        return "Normal steps that lean towards the origin";
    }

    @Override
    public Proposer newProposer(int dimension, Options options) {
        return (current, candidate, random) -> {
            double logRatio = 0;
            for (int i = 0; i < dimension; i++) {
                double forward = random.nextGaussian();
                candidate[i] = SHRINK * current[i] + forward;
                double backward = current[i] - SHRINK * candidate[i];
                logRatio += (forward * forward - backward * backward) / 2;
            }
            return logRatio;
        };
    }
}
