package io.mcmc.math.multivariate;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import io.mcmc.math.distribution.SpecialFunctions;
import io.mcmc.math.distribution.Variates;
import io.mcmc.math.linalg.Matrices;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The multivariate t distribution. Its arguments are the degrees of freedom, the location and the matrix. */
final class MultiStudentT extends JointDistribution {
    private final Spread spread;

    MultiStudentT(String name, Var df, Var location, Spread spread) {
        super(
                name,
                spread.width(),
                scalar(df, "the degrees of freedom"),
                MultiNormal.centre(location, spread),
                spread.argument());
        this.spread = spread;
    }

    @Override
    Var logDensityOf(Var x) {
        Var df = arguments().get(0).apply(Unary.POSITIVE);
        double half = 0.5 * spread.width();
        // The ratio of two gamma functions, as a beta function: that stays accurate at large degrees of freedom.
        Var logNormaliser = df.times(0.5)
                .apply(Binary.LOG_BETA, Var.of(half))
                .minus(SpecialFunctions.logGamma(half))
                .plus(df.times(Math.PI).log().times(half))
                .plus(spread.logVolume());
        return spread.squaredLength(x.minus(arguments().get(1)))
                .over(df)
                .apply(Unary.LOG1P)
                .times(df.times(-0.5).minus(half))
                .minus(logNormaliser);
    }

    @Override
    Optional<String> argumentFault(double[][] arguments) {
        return unless(Doubles.isAbove(0, arguments[0][0]), "has degrees of freedom that are not positive and finite")
                .or(() -> unless(Doubles.areFinite(arguments[1]), "has a location that is not finite"))
                .or(() -> spread.fault(arguments[2]));
    }

    @Override
    Optional<String> variateFault(double[] variate, double[][] arguments) {
        return Optional.empty();
    }

    @Override
    double[] sample(double[][] arguments, RandomGenerator random) {
        double half = 0.5 * arguments[0][0];
        double scale = Math.sqrt(half) * Math.exp(-0.5 * Variates.logGamma(random, half));
        return Matrices.plus(arguments[1], scale, spread.sample(arguments[2], random));
    }

    @Override
    double[] expectation(double[][] arguments) {
        return arguments[0][0] > 1 ? arguments[1] : undefined();
    }
}
