package io.mcmc.math.catalogue;

import java.util.random.RandomGenerator;

/** An entry that is another under other parameters. */
abstract class Reparameterised implements Entry {
    private final Entry base;

    Reparameterised(Entry base) {
        this.base = base;
    }

    /** The other entry's arguments. */
    abstract Real[] mapped(Real[] a);

    @Override
    public Extent support(Real[] a) {
        return base.support(mapped(a));
    }

    @Override
    public Real logDensity(Real x, Real[] a) {
        return base.logDensity(x, mapped(a));
    }

    @Override
    public Real logTail(Real x, Real[] a, boolean above) {
        return base.logTail(x, mapped(a), above);
    }

    @Override
    public double mean(double[] a) {
        return base.mean(values(a));
    }

    @Override
    public double draw(double[] a, RandomGenerator random) {
        return base.draw(values(a), random);
    }

    @Override
    public double quantile(double logTail, boolean above, double[] a) {
        return base.quantile(logTail, above, values(a));
    }

    private double[] values(double[] a) {
        Real[] mapped = mapped(Real.all(a));
        double[] values = new double[mapped.length];
        for (int i = 0; i < values.length; i++) {
            values[i] = mapped[i].value();
        }
        return values;
    }
}
