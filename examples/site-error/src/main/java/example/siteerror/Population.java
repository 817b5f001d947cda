package example.siteerror;

/** The normal distribution over sites of the log rate or of the log shape. */
record Population(double mean, double sd) {
    static final int RATE = 0;
    static final int SHAPE = 1;

    /** The populations of {@link #RATE} and {@link #SHAPE} that the four hyperparameters describe. */
    static Population[] both(double[] hyperparameters) {
        return new Population[] {
            new Population(hyperparameters[0], hyperparameters[1]),
            new Population(hyperparameters[2], hyperparameters[3])
        };
    }

    double precision() {
        return 1 / (sd * sd);
    }

    /** The log density, less the terms that do not depend on the value. */
    double kernel(double value) {
        double z = (value - mean) / sd;
        return -z * z / 2;
    }
}
