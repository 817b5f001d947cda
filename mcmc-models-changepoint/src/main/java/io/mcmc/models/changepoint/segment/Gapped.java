package io.mcmc.models.changepoint.segment;

import io.mcmc.sampling.breaks.SegmentEvidence;
import io.mcmc.sampling.breaks.Segments;
import java.util.random.RandomGenerator;

/**
 * A series in which some rows only hold a place in time.
 *
 * @param usable the segments of the other rows, which must allow empty ones
 * @param usableBefore for each position up to the end, how many usable rows precede it
 */
public record Gapped(Segments usable, int[] usableBefore) implements Segments {
    @Override
    public int rows() {
        return usableBefore.length - 1;
    }

    @Override
    public SegmentEvidence newEvidence() {
        return spread(usable.newEvidence());
    }

    @Override
    public SegmentEvidence screening() {
        return spread(usable.screening());
    }

    private SegmentEvidence spread(SegmentEvidence evidence) {
        return (from, to) -> evidence.logEvidence(usableBefore[from], usableBefore[to]);
    }

    @Override
    public double[] draw(int from, int to, double[] noise, RandomGenerator random) {
        return usable.draw(usableBefore[from], usableBefore[to], noise, random);
    }

    @Override
    public double logWeight(int from, int to, double[] noise) {
        return usable.logWeight(usableBefore[from], usableBefore[to], noise);
    }

    @Override
    public double logCeiling(int from, int to) {
        return usable.logCeiling(usableBefore[from], usableBefore[to]);
    }

    @Override
    public int noiseSize() {
        return usable.noiseSize();
    }

    @Override
    public int affordableRows() {
        return usable.affordableRows();
    }
}
