package io.mcmc.math.graph;

/** What a node stands for. Vectors, matrices and tuples are laid out in arrays by whoever builds the graph. */
public enum Type {
    REAL,
    INTEGER,
    REALS,
    INTEGERS,
    /** A statement, which gives no value. */
    NONE
}
