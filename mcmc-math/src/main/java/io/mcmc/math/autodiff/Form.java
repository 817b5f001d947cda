package io.mcmc.math.autodiff;

/** What a {@link Var} is, with what its payload and operands are. */
enum Form {
    CONSTANT,
    /** Elements of the point, from the payload on. */
    INPUT,
    /** The payload is an operation, a scalar function or a formula of the graph. */
    ELEMENTWISE,
    /** A vector, and the indices of the elements to take. */
    AT,
    /** A vector, and the index of the first element to take. */
    SLICE,
    JOIN,
    /** The payload is the {@link io.mcmc.math.graph.Op} that folds the elements. */
    REDUCTION,
    /** The payload, a {@link io.mcmc.math.graph.RowMatrix}, times a vector. */
    PRODUCT,
    /** The output of the payload, a {@link io.mcmc.math.graph.Primitive}. */
    CALL,
    /** A body for each turn of the payload, a {@link Loop}, end to end. */
    EACH,
    /** A first state, and the step to the next. It holds every state of the payload, a {@link Loop}, or the last alone. */
    RECURRENCE,
    /** The counter of the payload, a {@link Loop}. */
    INDEX,
    /** What the previous turn of the payload, a {@link Loop}, gave. */
    STATE
}
