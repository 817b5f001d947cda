package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.LogDensities;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The functions of the expression language, under R's names and with R's arguments. */
enum Builtin {
    I("x"),
    EXP("x"),
    LOG("x,base?"),
    LOG1P("x"),
    EXPM1("x"),
    LOG2("x"),
    LOG10("x"),
    SQRT("x"),
    ABS("x"),
    SIGN("x"),
    FLOOR("x"),
    CEILING("x"),
    SIN("x"),
    COS("x"),
    TAN("x"),
    ATAN("x"),
    TANH("x"),
    GAMMA("x"),
    LGAMMA("x"),
    BETA("a,b"),
    LBETA("a,b"),
    CHOOSE("n,k"),
    LCHOOSE("n,k"),
    IFELSE("test,yes,no"),
    PLOGIS("q,location?,scale?,lower.tail?,log.p?"),
    QLOGIS("p,location?,scale?"),
    PNORM("q,mean?,sd?,lower.tail?,log.p?"),
    QNORM("p,mean?,sd?"),
    PMIN(Builtin.ANY),
    PMAX(Builtin.ANY),
    SUM(Builtin.ANY),
    MIN(Builtin.ANY),
    MAX(Builtin.ANY),
    MEAN("x"),
    SD("x"),
    LENGTH("x"),
    DNORM("x,mean?,sd?,log?"),
    DLNORM("x,meanlog?,sdlog?,log?"),
    DEXP("x,rate?,log?"),
    DGAMMA("x,shape,rate?,scale?,log?"),
    DBETA("x,shape1,shape2,log?"),
    DUNIF("x,min?,max?,log?"),
    DWEIBULL("x,shape,scale?,log?"),
    DT("x,df,log?"),
    DCHISQ("x,df,log?"),
    DCAUCHY("x,location?,scale?,log?"),
    DLOGIS("x,location?,scale?,log?"),
    DPOIS("x,lambda,log?"),
    DBINOM("x,size,prob,log?"),
    DNBINOM("x,size,prob?,mu?,log?");

    /** The signature of a function of any number of unnamed arguments. */
    static final String ANY = "...";

    /** The arguments in order, with a question mark after those that may be left out. */
    final String signature;

    Builtin(String signature) {
        this.signature = signature;
    }

    static Builtin of(Expression.Call call) {
        List<String> labels = new ArrayList<>();
        for (Builtin function : values()) {
            if (function.label().equals(call.function())) {
                return function;
            }
            labels.add(function.label());
        }
        throw call.place().unknown("There is no function '" + call.function() + "'", call.function(), labels);
    }

    String label() {
        return this == I ? name() : name().toLowerCase(Locale.ROOT);
    }

    boolean reduces() {
        return switch (this) {
            case SUM, MIN, MAX, MEAN, SD, LENGTH -> true;
            default -> false;
        };
    }

    boolean jumps() {
        return switch (this) {
            case SIGN, FLOOR, CEILING -> true;
            default -> false;
        };
    }

    /** Whether this gives a density or a probability, which is worked out in logs. */
    boolean hasLogForm() {
        return this == PNORM || this == PLOGIS || signature.endsWith(",log?");
    }

    Var value(Arguments a) {
        return switch (this) {
            case I -> a.get(0);
            case EXP -> a.get(0).exp();
            case LOG -> a.has(1) ? logInBase(a.get(0), a.get(1)) : a.get(0).log();
            case LOG1P -> a.get(0).apply(Unary.LOG1P);
            case EXPM1 -> a.get(0).apply(Unary.EXPM1);
            case LOG2 -> a.get(0).apply(Unary.LOG2);
            case LOG10 -> a.get(0).apply(Unary.LOG10);
            case SQRT -> a.get(0).apply(Unary.SQRT);
            case ABS -> a.get(0).apply(Unary.ABS);
            case SIGN -> a.get(0).apply(Unary.SIGN);
            case FLOOR -> a.get(0).apply(Unary.FLOOR);
            case CEILING -> a.get(0).apply(Unary.CEILING);
            case SIN -> a.get(0).apply(Unary.SIN);
            case COS -> a.get(0).apply(Unary.COS);
            case TAN -> a.get(0).apply(Unary.TAN);
            case ATAN -> a.get(0).apply(Unary.ATAN);
            case TANH -> a.get(0).apply(Unary.TANH);
            case GAMMA -> a.get(0).apply(Unary.GAMMA);
            case LGAMMA -> a.get(0).apply(Unary.LOG_GAMMA);
            case BETA -> a.fold(Binary.LOG_BETA).exp();
            case LBETA -> a.fold(Binary.LOG_BETA);
            case CHOOSE -> a.fold(Binary.CHOOSE);
            case LCHOOSE -> a.fold(Binary.LOG_CHOOSE);
            case IFELSE -> Var.ifElse(a.get(0), a.get(1), a.get(2));
            case QLOGIS -> a.get(0).apply(Unary.LOGIT).times(scale(a)).plus(a.get(1, 0));
            case QNORM -> a.get(0).apply(Unary.NORMAL_QUANTILE).times(scale(a)).plus(a.get(1, 0));
            case PMIN -> a.fold(Binary.MIN);
            case PMAX -> a.fold(Binary.MAX);
            case SUM -> a.joined().sum();
            case MIN -> a.joined().min();
            case MAX -> a.joined().max();
            case MEAN -> a.get(0).mean();
            case SD -> sd(a.get(0));
            case LENGTH -> Var.of(a.get(0).size());
            case PLOGIS -> a.flag(4, false) ? logValue(a) : standardised(a).apply(Unary.INVERSE_LOGIT);
            case PNORM -> a.flag(4, false) ? logValue(a) : standardised(a).apply(Unary.NORMAL_CDF);
            default -> isInLogs(a) ? logValue(a) : logValue(a).exp();
        };
    }

    /** Whether the last argument of a function that {@link #hasLogForm} asks for the logarithm. */
    boolean isInLogs(Arguments a) {
        return a.flag(a.size() - 1, false);
    }

    Var logValue(Arguments a) {
        Var x = a.get(0);
        return switch (this) {
            case PLOGIS -> standardised(a).negate().apply(Unary.LOG1P_EXP).negate();
            case PNORM -> standardised(a).apply(Unary.LOG_NORMAL_CDF);
            case DNORM -> LogDensities.normal(x, a.get(1, 0), a.get(2, 1));
            case DLNORM -> LogDensities.logNormal(x, a.get(1, 0), a.get(2, 1));
            case DEXP -> LogDensities.exponential(x, a.get(1, 1));
            case DGAMMA ->
                LogDensities.gamma(x, a.get(1), a.hasInstead(3, 2) ? Var.of(1).over(a.get(3)) : a.get(2, 1));
            case DBETA -> LogDensities.beta(x, a.get(1), a.get(2));
            case DUNIF -> LogDensities.uniform(x, a.get(1, 0), a.get(2, 1));
            case DWEIBULL -> LogDensities.weibull(x, a.get(1), a.get(2, 1));
            case DT -> LogDensities.studentT(x, a.get(1), Var.of(0), Var.of(1));
            case DCHISQ -> LogDensities.gamma(x, a.get(1).over(2), Var.of(0.5));
            case DCAUCHY -> LogDensities.cauchy(x, a.get(1, 0), a.get(2, 1));
            case DLOGIS -> LogDensities.logistic(x, a.get(1, 0), a.get(2, 1));
            case DPOIS -> LogDensities.poisson(x, a.get(1));
            case DBINOM -> LogDensities.binomial(x, a.get(1), a.get(2));
            case DNBINOM -> LogDensities.negativeBinomial(x, a.get(1), a.hasInstead(3, 2) ? a.get(3) : meanOf(a));
            default -> throw new IllegalStateException(label() + " has no form in logs");
        };
    }

    private static Var logInBase(Var x, Var base) {
        double known = base.isConstant() && base.size() == 1 ? base.values()[0] : Double.NaN;
        if (known == 2 || known == 10) {
            return x.apply(known == 2 ? Unary.LOG2 : Unary.LOG10);
        }
        return x.log().over(base.log());
    }

    private static Var sd(Var x) {
        return x.minus(x.mean()).square().sum().over(x.size() - 1).apply(Unary.SQRT);
    }

    private static Var scale(Arguments a) {
        return a.get(2, 1).apply(Unary.POSITIVE);
    }

    private static Var standardised(Arguments a) {
        Var z = a.get(0).minus(a.get(1, 0)).over(scale(a));
        return a.flag(3, true) ? z : z.negate();
    }

    /** A negative binomial's mean, from its size and probability. */
    private static Var meanOf(Arguments a) {
        return a.get(1).times(Var.of(1).minus(a.get(2))).over(a.get(2));
    }
}
