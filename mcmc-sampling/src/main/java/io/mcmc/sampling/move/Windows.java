package io.mcmc.sampling.move;

/** Cuts the steps over which a shape is learnt into windows of doubling length. The last takes what is left. */
final class Windows {
    static final int FIRST = 12;

    private boolean approaching;
    private int stepsLeft;
    private int length;
    private int filled;

    Windows(int steps) {
        this(steps, FIRST, false);
    }

    /** @param approach whether a window comes before the first, for the chain's approach from its start */
    Windows(int steps, int first, boolean approach) {
        length = first;
        stepsLeft = steps;
        approaching = approach;
    }

    boolean isOpen() {
        return stepsLeft > 0;
    }

    boolean isApproaching() {
        return approaching;
    }

    /** That of the present window. */
    int length() {
        return length;
    }

    /** Counts a step, and says if it closes a window. */
    boolean advance() {
        if (!isOpen()) {
            return false;
        }
        stepsLeft--;
        if (++filled < length) {
            return false;
        }
        long next = approaching ? length : 2L * length;
        length = stepsLeft < 2 * next ? stepsLeft : (int) next;
        filled = 0;
        approaching = false;
        return true;
    }
}
