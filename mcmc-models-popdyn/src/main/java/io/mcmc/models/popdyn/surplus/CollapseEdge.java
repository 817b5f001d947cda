package io.mcmc.models.popdyn.surplus;

import io.mcmc.math.simd.Elementary;
import io.mcmc.models.popdyn.statespace.StateSpace;

/** The capacity K at which a stock without process error is just used up by the catches. */
final class CollapseEdge implements StateSpace.Edge {
    private static final int MOST_STEPS = 200;

    /** A few roundings: a long spell of depletion can magnify an error in K a billion times. */
    private static final double TOLERANCE = 1e-15;

    private final Stock stock;
    private final double largestCatch;

    CollapseEdge(Stock stock) {
        this.stock = stock;
        largestCatch = stock.fishery().largestCatch();
    }

    @Override
    public int position() {
        return Stock.CAPACITY;
    }

    /** Newton's method within a bracket, for the root of the last depletion as a function of 1 / K. */
    @Override
    public double least(double[] values) {
        Production given = stock.production(values);
        Production curve = new Production(given.rate(), 1, given.shape());
        double[] catches = stock.fishery().catches();
        double low = 0;
        double high = Double.POSITIVE_INFINITY;
        double inverse = curve.harvestRateAtMsy() * curve.biomassAtMsy() / largestCatch;
        for (int step = 0; step < MOST_STEPS; step++) {
            double depletion = stock.initialDepletion(values);
            double slope = 0;
            for (double caught : catches) {
                // A debt grows as a small stock does, which carries the function smoothly past a collapse.
                double growth = 1 + curve.rate();
                double next = growth * depletion - caught * inverse;
                if (depletion > 0) {
                    double crowding = curve.crowding(depletion, curve.shape() == 2 ? 0 : Elementary.log(depletion));
                    growth = curve.slope(1, crowding);
                    next = curve.remaining(depletion, crowding, caught * inverse);
                }
                slope = growth * slope - caught;
                depletion = next;
            }
            low = depletion > 0 ? inverse : low;
            high = depletion > 0 ? high : inverse;
            double newton = inverse - depletion / slope;
            if (Math.abs(newton - inverse) <= TOLERANCE * inverse || high - low <= TOLERANCE * inverse) {
                break;
            }
            inverse = newton > low && newton < high ? newton : Double.isFinite(high) ? (low + high) / 2 : 2 * low;
        }
        return 1 / inverse;
    }
}
