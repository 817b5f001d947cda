package io.mcmc.sampling.breaks;

import java.util.random.RandomGenerator;

/**
 * A series whose regimes have independent parameters. A conjugate model implements the first three methods, and gets
 * exact draws and evidence. Any other also has noise: standard normal numbers that it maps to a proposal of a regime's
 * parameters. Its evidence then only guides the proposal of breaks, and the weights correct both.
 *
 * <p>Every method but {@link #newEvidence}'s result must be safe for several threads, and independent of earlier calls.
 */
public interface Segments {
    int rows();

    /** The evidence, exact if there is no noise. Each result serves one thread, and may learn from its calls. */
    SegmentEvidence newEvidence();

    /** A regime's parameters: those that the noise maps to, and an exact draw of any others. */
    double[] draw(int from, int to, double[] noise, RandomGenerator random);

    /** How many standard normal numbers a regime's proposal takes. */
    default int noiseSize() {
        return 0;
    }

    /**
     * The log of prior times likelihood over the proposal's density, at the parameters that the noise maps to. Its
     * exponential must average to the exact evidence.
     */
    default double logWeight(int from, int to, double[] noise) {
        return newEvidence().logEvidence(from, to);
    }

    /** The longest series for which the evidence of every segment is affordable. A longer one is cut into cells. */
    default int affordableRows() {
        return 2400;
    }

    /**
     * A quick upper bound on a segment's log evidence, which spares a costly one wherever a short regime cannot matter.
     */
    default double logCeiling(int from, int to) {
        return Double.POSITIVE_INFINITY;
    }

    /**
     * An evidence whose cost does not grow with the segment, safe for several threads, with which a long series is
     * first searched for breaks. It need only rank them well, since the true evidence then checks every position: see
     * {@link SignalEvidence}.
     */
    default SegmentEvidence screening() {
        return newEvidence();
    }
}
