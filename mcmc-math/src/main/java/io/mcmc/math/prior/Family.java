package io.mcmc.math.prior;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.statistics.distribution.BetaDistribution;
import org.apache.commons.statistics.distribution.CauchyDistribution;
import org.apache.commons.statistics.distribution.ExponentialDistribution;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.GumbelDistribution;
import org.apache.commons.statistics.distribution.LaplaceDistribution;
import org.apache.commons.statistics.distribution.LogUniformDistribution;
import org.apache.commons.statistics.distribution.LogisticDistribution;
import org.apache.commons.statistics.distribution.ParetoDistribution;
import org.apache.commons.statistics.distribution.TDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;
import org.apache.commons.statistics.distribution.WeibullDistribution;

/** The families of priors, with Stan's names and order of arguments. */
enum Family {
    NORMAL("mean,sd"),
    STD_NORMAL(""),
    STUDENT_T("df,location,scale"),
    CAUCHY("location,scale"),
    DOUBLE_EXPONENTIAL("location,scale"),
    LOGISTIC("location,scale"),
    GUMBEL("location,scale"),
    LOGNORMAL("meanlog,sdlog"),
    EXPONENTIAL("rate"),
    GAMMA("shape,rate"),
    INV_GAMMA("shape,scale"),
    CHI_SQUARE("df"),
    INV_CHI_SQUARE("df"),
    SCALED_INV_CHI_SQUARE("df,scale"),
    WEIBULL("shape,scale"),
    FRECHET("shape,scale"),
    RAYLEIGH("scale"),
    LOGLOGISTIC("scale,shape"),
    PARETO("minimum,shape"),
    PARETO_TYPE_2("location,scale,shape"),
    BETA("alpha,beta"),
    BETA_PROPORTION("proportion,concentration"),
    UNIFORM("lower,upper"),
    LOG_UNIFORM("minimum,maximum");

    /** Every other argument must be positive. */
    private static final List<String> SIGNED = List.of("mean", "location", "meanlog", "lower", "upper");

    /** Beyond {@link #LARGEST_SHAPE}, these make a spike whose quantiles cannot be found. */
    private static final List<String> SHAPES = List.of("shape", "df", "alpha", "beta", "concentration");

    private static final double LARGEST_SHAPE = 1e12;

    private final String signature;

    Family(String signature) {
        this.signature = signature;
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    List<String> argumentNames() {
        return signature.isEmpty() ? List.of() : List.of(signature.split(","));
    }

    /** The place of an argument by our name for it, Stan's or R's; negative if there is none. */
    int indexOf(String name) {
        List<String> others = List.of(otherNames().split(","));
        for (int i = 0; i < argumentNames().size(); i++) {
            if (argumentNames().get(i).equals(name)
                    || List.of(others.get(i).split(" ")).contains(name)) {
                return i;
            }
        }
        return -1;
    }

    /** For each argument. A name that could mean another quantity, as the mean of a lognormal could, is left out. */
    private String otherNames() {
        return switch (this) {
            case STD_NORMAL -> "";
            case NORMAL -> "mu location,sigma scale";
            case STUDENT_T -> "nu,mu,sigma";
            case CAUCHY, DOUBLE_EXPONENTIAL, LOGISTIC -> "mu,sigma";
            case GUMBEL -> "mu,beta";
            case LOGNORMAL -> "mu,sigma";
            case EXPONENTIAL -> "beta lambda";
            case GAMMA, INV_GAMMA -> "alpha,beta";
            case CHI_SQUARE, INV_CHI_SQUARE -> "nu";
            case SCALED_INV_CHI_SQUARE -> "nu,s sigma";
            case WEIBULL, FRECHET -> "alpha,sigma";
            case RAYLEIGH -> "sigma";
            case LOGLOGISTIC -> "alpha,beta";
            case PARETO -> "y_min,alpha";
            case PARETO_TYPE_2 -> "mu,lambda,alpha";
            case BETA -> "shape1 a,shape2 b";
            case BETA_PROPORTION -> "mu,kappa";
            case UNIFORM -> "min alpha a,max beta b";
            case LOG_UNIFORM -> "min lower,max upper";
        };
    }

    /** The family as users write it: {@code normal(mean,sd)}. */
    String usage() {
        return label() + "(" + signature + ")";
    }

    /** What one argument fails to be, if anything. */
    Optional<String> fault(double[] arguments, int index) {
        String name = argumentNames().get(index);
        double value = arguments[index];
        if (!Double.isFinite(value)) {
            return Optional.of("finite");
        }
        if (value <= 0 && !SIGNED.contains(name)) {
            return Optional.of("positive");
        }
        if (value > LARGEST_SHAPE && SHAPES.contains(name)) {
            return Optional.of("at most 1e12");
        }
        if ((this == UNIFORM || this == LOG_UNIFORM) && index == 1 && value <= arguments[0]) {
            return Optional.of("above the first argument");
        }
        return this == BETA_PROPORTION && index == 0 && value >= 1 ? Optional.of("below 1") : Optional.empty();
    }

    Law law(double[] a) {
        return switch (this) {
            case NORMAL -> MappedLaw.affine(new NormalLaw(), a[0], a[1]);
            case STD_NORMAL -> new NormalLaw();
            case STUDENT_T -> MappedLaw.affine(student(a[0]), a[1], a[2]);
            case CAUCHY -> located(new LibraryLaw(CauchyDistribution.of(0, 1), z -> -2 * z / (1 + z * z)), a);
            case DOUBLE_EXPONENTIAL -> located(new LibraryLaw(LaplaceDistribution.of(0, 1), z -> -Math.signum(z)), a);
            case LOGISTIC -> located(logistic(), a);
            case GUMBEL -> located(new LibraryLaw(GumbelDistribution.of(0, 1), z -> Math.expm1(-z)), a);
            case LOGNORMAL -> MappedLaw.exponential(NORMAL.law(a));
            case EXPONENTIAL -> new LibraryLaw(ExponentialDistribution.of(1 / a[0]), x -> -a[0]);
            case GAMMA -> gamma(a[0], a[1]);
            case INV_GAMMA -> MappedLaw.reciprocal(gamma(a[0], 1), a[1]);
            case CHI_SQUARE -> gamma(a[0] / 2, 0.5);
            case INV_CHI_SQUARE -> MappedLaw.reciprocal(CHI_SQUARE.law(a), 1);
            case SCALED_INV_CHI_SQUARE -> MappedLaw.reciprocal(CHI_SQUARE.law(a), a[0] * a[1] * a[1]);
            case WEIBULL -> MappedLaw.affine(weibull(a[0]), 0, a[1]);
            case FRECHET -> MappedLaw.reciprocal(weibull(a[0]), a[1]);
            case RAYLEIGH -> MappedLaw.affine(weibull(2), 0, Math.sqrt(2) * a[0]);
            case LOGLOGISTIC -> MappedLaw.exponential(MappedLaw.affine(logistic(), Math.log(a[0]), 1 / a[1]));
            case PARETO -> pareto(a[0], a[1]);
            case PARETO_TYPE_2 -> MappedLaw.affine(pareto(a[1], a[2]), a[0] - a[1], 1);
            case BETA -> beta(a[0], a[1]);
            case BETA_PROPORTION -> beta(a[0] * a[1], (1 - a[0]) * a[1]);
            case UNIFORM -> new LibraryLaw(UniformContinuousDistribution.of(a[0], a[1]), x -> 0);
            case LOG_UNIFORM -> new LibraryLaw(LogUniformDistribution.of(a[0], a[1]), x -> -1 / x);
        };
    }

    private static Law located(Law standard, double[] locationAndScale) {
        return MappedLaw.affine(standard, locationAndScale[0], locationAndScale[1]);
    }

    private static Law student(double df) {
        return new LibraryLaw(TDistribution.of(df), z -> -(df + 1) * z / (df + z * z));
    }

    private static Law logistic() {
        return new LibraryLaw(LogisticDistribution.of(0, 1), z -> -Math.tanh(z / 2));
    }

    private static Law gamma(double shape, double rate) {
        return new LibraryLaw(GammaDistribution.of(shape, 1 / rate), x -> (shape - 1) / x - rate);
    }

    private static Law weibull(double shape) {
        return new LibraryLaw(WeibullDistribution.of(shape, 1), z -> (shape - 1 - shape * Math.pow(z, shape)) / z);
    }

    private static Law pareto(double minimum, double shape) {
        return new LibraryLaw(ParetoDistribution.of(minimum, shape), x -> -(shape + 1) / x);
    }

    private static Law beta(double alpha, double beta) {
        return new LibraryLaw(BetaDistribution.of(alpha, beta), x -> (alpha - 1) / x - (beta - 1) / (1 - x));
    }
}
