package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Binary;
import io.mcmc.math.autodiff.Unary;
import io.mcmc.math.autodiff.Var;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The functions of the expression language, under R's names and with R's arguments, besides each {@link DistributionFunction}. */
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
    QLOGIS("p,location?,scale?"),
    QNORM("p,mean?,sd?"),
    PMIN(Builtin.ANY),
    PMAX(Builtin.ANY),
    SUM(Builtin.ANY),
    MIN(Builtin.ANY),
    MAX(Builtin.ANY),
    MEAN("x"),
    SD("x"),
    LENGTH("x");

    /** The signature of a function of any number of unnamed arguments. */
    static final String ANY = "...";

    /** The arguments in order, with a question mark after those that may be left out. */
    final String signature;

    Builtin(String signature) {
        this.signature = signature;
    }

    /** Empty for a {@link DistributionFunction}. A call of neither kind is refused. */
    static Optional<Builtin> of(Expression.Call call) {
        List<String> labels = new ArrayList<>();
        for (Builtin function : values()) {
            if (function.label().equals(call.function())) {
                return Optional.of(function);
            }
            labels.add(function.label());
        }
        labels.addAll(DistributionFunction.spelledLike(call.function()).keySet());
        if (labels.contains(call.function())) {
            return Optional.empty();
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
}
