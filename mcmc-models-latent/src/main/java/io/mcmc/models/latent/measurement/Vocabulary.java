package io.mcmc.models.latent.measurement;

import io.mcmc.models.latent.trait.Layout;

/** What the two families call the same things. */
enum Vocabulary {
    ITEM_RESPONSE("theta", "alpha", "beta", "item", "dimensions"),
    FACTOR("phi", "intercept", "lambda", "column", "factors");

    final String score;
    final String intercept;
    final String loading;
    final String column;

    /** The option that gives their number. */
    final String factors;

    Vocabulary(String score, String intercept, String loading, String column, String factors) {
        this.score = score;
        this.intercept = intercept;
        this.loading = loading;
        this.column = column;
        this.factors = factors;
    }

    /** The name of an element. Item-response models of one dimension leave the lane out. */
    String name(String vector, String label, int lane, Layout layout) {
        boolean bare = lane == 0 || (this == ITEM_RESPONSE && layout.factors() == 1);
        return vector + "[" + label + (bare ? "]" : "," + lane + "]");
    }

    /** The name of a lane, for headings. */
    String lane(String vector, int lane, Layout layout) {
        return lane == 0 || layout.factors() == 1 ? vector : vector + "[," + lane + "]";
    }
}
