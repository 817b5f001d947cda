package io.mcmc.sampling.breaks;

/** The marginal likelihood of any run of rows as one regime. */
public interface SegmentEvidence {
    /** Its logarithm for rows {@code from} to {@code to - 1}, of which there is at least one. It must be finite. */
    double logEvidence(int from, int to);
}
