package io.mcmc.models.latent.trait;

/**
 * Where things stand in a chain's state: lanes of scores, then lanes of loadings, then the {@link LinkParameters}. The
 * linear predictor of a cell is the sum over the lanes of score times loading. Lane 0 holds scores that are all 1 and
 * so has the intercepts for loadings; lane k is factor k.
 */
public record Layout(int subjects, int columns, int factors) {
    public int score(int lane, int subject) {
        return lane * subjects + subject;
    }

    public int loading(int lane, int column) {
        return (factors + 1) * subjects + lane * columns + column;
    }

    /** The place after the last loading. */
    public int end() {
        return (factors + 1) * (subjects + columns);
    }

    /** The lane of a score or loading. */
    public int laneOf(int place) {
        return place < loading(0, 0) ? place / subjects : (place - loading(0, 0)) / columns;
    }

    /** The places of a lane's scores, and then of its loadings. */
    public int[] lane(int lane) {
        int[] places = new int[subjects + columns];
        for (int i = 0; i < places.length; i++) {
            places[i] = i < subjects ? score(lane, i) : loading(lane, i - subjects);
        }
        return places;
    }
}
