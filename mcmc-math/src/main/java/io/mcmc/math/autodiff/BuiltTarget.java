package io.mcmc.math.autodiff;

import io.mcmc.api.Blaming;
import io.mcmc.api.Coordinates;
import io.mcmc.api.Derived;
import io.mcmc.api.Gradient;
import io.mcmc.api.NonCentred;
import io.mcmc.api.Observations;
import io.mcmc.api.OwnCoordinates;
import io.mcmc.api.Pointwise;
import io.mcmc.api.Predictive;
import io.mcmc.api.PriorMass;
import io.mcmc.api.Quantity;
import io.mcmc.api.Replicable;
import io.mcmc.api.SingleMode;
import io.mcmc.api.Table;
import io.mcmc.api.Target;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/**
 * What a {@link TargetBuilder} makes. The core finds abilities by their interfaces, so each combination that a model can
 * have is a subclass.
 */
class BuiltTarget implements Target, Gradient, Derived, SingleMode, PriorMass, Blaming, NonCentred {
    /**
     * @param logDensity its terms, as a function of the parameters' values
     * @param derivation the values of the derived quantities
     */
    record Parts(
            Layout layout,
            Var logDensity,
            List<Quantity> derived,
            Var derivation,
            Terms terms,
            List<Blame.Named> statements,
            Optional<Likelihood> likelihood,
            Optional<NewRows> newRows) {}

    private final Parts parts;
    private final Layout layout;
    private final boolean plain;
    private final Calculation density;
    private final Calculation derivation;
    private final Lazy<Coordinates> coordinates = new Lazy<>(() -> new Mapped(parts().layout()));

    private BuiltTarget(Parts parts) {
        this.parts = parts;
        layout = parts.layout();
        plain = layout.isPlain();
        density = new Calculation(parts.logDensity(), layout.size());
        derivation = new Calculation(parts.derivation(), layout.size());
    }

    static Target of(Parts parts) {
        boolean plain = parts.layout().isPlain();
        if (parts.newRows().isPresent()) {
            return plain ? new Predicting(parts) : new ConstrainedPredicting(parts);
        }
        if (parts.likelihood().isPresent()) {
            return plain ? new Observing(parts) : new ConstrainedObserving(parts);
        }
        return plain ? new BuiltTarget(parts) : new Constrained(parts);
    }

    @Override
    public List<Quantity> parameters() {
        return layout.quantities();
    }

    @Override
    public List<Quantity> derived() {
        return parts.derived();
    }

    @Override
    public void derive(double[] draw, RandomGenerator random) {
        derivation.evaluate(draw, draw, layout.size());
    }

    @Override
    public boolean hasSingleMode() {
        return layout.keepsConcavity() && density.isConcave();
    }

    @Override
    public double logDensity(double[] point) {
        return plain || layout.contains(point) ? density.logDensity(point) : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double logDensity(double[] point, double[] gradient) {
        return plain || layout.contains(point) ? density.logDensity(point, gradient) : Double.NEGATIVE_INFINITY;
    }

    @Override
    public double logPriorMass() {
        return Normalisation.logMass(layout, parts.terms());
    }

    @Override
    public Optional<String> whyNoStart() {
        return Blame.whyNoStart(layout, parts.statements(), parts.terms().others());
    }

    @Override
    public Optional<Coordinates> nonCentred() {
        Optional<Layout> standardised = layout.nonCentred(parts.terms().statements());
        return standardised.isPresent() ? Optional.of(new Mapped(standardised.get())) : Optional.empty();
    }

    final Coordinates mapped() {
        return coordinates.get();
    }

    final Parts parts() {
        return parts;
    }

    /** The constraints' maps and the density, compiled as one program. */
    private final class Mapped implements Coordinates, Gradient, SingleMode {
        private final Layout map;
        private final Calculation whole;

        Mapped(Layout map) {
            this.map = map;
            whole = new Calculation(
                    map.inCoordinates(parts.logDensity(), parts.terms().statements()), map.dimension());
        }

        @Override
        public int dimension() {
            return map.dimension();
        }

        @Override
        public void toParameters(double[] point, double[] values) {
            map.toValues(point, values);
        }

        @Override
        public void toPoint(double[] values, double[] point) {
            map.toPoint(values, point);
        }

        @Override
        public double logDensity(double[] point) {
            return whole.logDensity(point);
        }

        @Override
        public double logDensity(double[] point, double[] gradient) {
            return whole.logDensity(point, gradient);
        }

        @Override
        public boolean hasSingleMode() {
            return map.keepsConcavity() && density.isConcave();
        }

        @Override
        public boolean isOneToOne() {
            return map.isOneToOne();
        }
    }

    private static class Observing extends BuiltTarget implements Pointwise, Replicable {
        private final Likelihood likelihood;

        Observing(Parts parts) {
            super(parts);
            likelihood = parts.likelihood().orElseThrow();
        }

        @Override
        public Observations observations() {
            return likelihood.responses();
        }

        @Override
        public Observations variates() {
            return likelihood.variates();
        }

        @Override
        public void logLikelihoods(double[] draw, int from, int to, double[] out) {
            likelihood.logLikelihoods(draw, from, to, out);
        }

        @Override
        public void replicate(double[] draw, RandomGenerator random, double[] values) {
            likelihood.replicate(draw, random, values);
        }
    }

    private static class Predicting extends Observing implements Predictive {
        Predicting(Parts parts) {
            super(parts);
        }

        @Override
        public Predictor predictor(Table rows, Consumer<String> notes) {
            return parts().newRows().orElseThrow().predictor(rows);
        }
    }

    private interface WithCoordinates extends OwnCoordinates {
        @Override
        default Coordinates coordinates() {
            return ((BuiltTarget) this).mapped();
        }
    }

    private static final class Constrained extends BuiltTarget implements WithCoordinates {
        Constrained(Parts parts) {
            super(parts);
        }
    }

    private static final class ConstrainedObserving extends Observing implements WithCoordinates {
        ConstrainedObserving(Parts parts) {
            super(parts);
        }
    }

    private static final class ConstrainedPredicting extends Predicting implements WithCoordinates {
        ConstrainedPredicting(Parts parts) {
            super(parts);
        }
    }
}
