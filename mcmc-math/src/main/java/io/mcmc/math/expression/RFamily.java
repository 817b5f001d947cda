package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Var;
import io.mcmc.math.catalogue.Univariate;
import java.util.Locale;

/** The distributions that R has, under the stems of its {@code d} and {@code p} functions and with its arguments. */
enum RFamily {
    NORM(Univariate.NORMAL, "mean=0,sd=1"),
    LNORM(Univariate.LOGNORMAL, "meanlog=0,sdlog=1"),
    EXP(Univariate.EXPONENTIAL, "rate=1"),
    GAMMA(Univariate.GAMMA, "shape,rate=1,scale"),
    BETA(Univariate.BETA, "shape1,shape2"),
    UNIF(Univariate.UNIFORM, "min=0,max=1"),
    WEIBULL(Univariate.WEIBULL, "shape,scale=1"),
    T(Univariate.STUDENT_T, "df"),
    CHISQ(Univariate.CHI_SQUARE, "df"),
    CAUCHY(Univariate.CAUCHY, "location=0,scale=1"),
    LOGIS(Univariate.LOGISTIC, "location=0,scale=1"),
    POIS(Univariate.POISSON, "lambda"),
    BINOM(Univariate.BINOMIAL, "size,prob"),
    NBINOM(Univariate.NEG_BINOMIAL_2, "size,prob,mu");

    final Univariate entry;

    /** The arguments between the variate and the switches, with their defaults. */
    private final String declaration;

    RFamily(Univariate entry, String declaration) {
        this.entry = entry;
        this.declaration = declaration;
    }

    String stem() {
        return name().toLowerCase(Locale.ROOT);
    }

    String signature() {
        return declaration.replace("=0", "").replace("=1", "");
    }

    /** The entry's arguments, from a call whose first is the variate. */
    Var[] arguments(Arguments a) {
        if (this == T) {
            return new Var[] {a.get(1), Var.of(0), Var.of(1)};
        }
        if (this == GAMMA && a.hasInstead(3, 2)) {
            return new Var[] {a.get(1), Var.of(1).over(a.get(3))};
        }
        if (this == NBINOM) {
            Var size = a.get(1);
            return new Var[] {a.hasInstead(3, 2) ? a.get(3) : size.times(oddsAgainst(a.get(2))), size};
        }
        String[] declared = declaration.split(",", -1);
        Var[] values = new Var[entry.argumentNames().size()];
        for (int i = 0; i < values.length; i++) {
            int equals = declared[i].indexOf('=');
            values[i] = equals < 0 ? a.get(i + 1) : a.get(i + 1, Double.parseDouble(declared[i].substring(equals + 1)));
        }
        return values;
    }

    private static Var oddsAgainst(Var probability) {
        return Var.of(1).minus(probability).over(probability);
    }
}
