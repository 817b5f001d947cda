package io.mcmc.core.formula;

import io.mcmc.api.Factor;
import io.mcmc.math.expression.Arguments;
import io.mcmc.math.expression.Evaluation;
import io.mcmc.math.expression.Expression;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Infix;
import io.mcmc.math.expression.Expression.Literal;
import io.mcmc.math.expression.Expression.Name;
import io.mcmc.math.expression.Expression.Text;
import io.mcmc.math.expression.Operator;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * What a formula adds to the expression language: {@code scale}, {@code poly}, comparisons with text, and summaries such
 * as {@code mean(x)} that keep their fitted values for new rows.
 */
final class Transforms implements Evaluation.Columns {
    private static final int MOST_DEGREE = 20;

    private final Frame frame;

    /** The summary that is being worked out, which must not be answered from itself. */
    private final @Nullable Expression learning;

    Transforms(Frame frame) {
        this(frame, null);
    }

    private Transforms(Frame frame, @Nullable Expression learning) {
        this.frame = frame;
        this.learning = learning;
    }

    @Override
    public Collection<String> names() {
        return frame.names();
    }

    @Override
    public double[] numbers(String name) {
        return frame.column(name).numbers();
    }

    @Override
    public Optional<double[]> override(Expression node) {
        if (node instanceof Infix infix) {
            return compareWithText(infix);
        }
        if (!(node instanceof Call call)
                || (learning != null
                        && learning.place().offset() == call.place().offset())) {
            return Optional.empty();
        }
        if (isPoly(call) || Frame.isFactorCall(call) || call.function().equals("offset")) {
            throw call.place().error(call.function() + "() makes a whole term. It cannot stand inside another.");
        }
        if (call.function().equals("scale")) {
            return Optional.of(scale(call));
        }
        return Evaluation.reduces(call) ? Optional.of(frame.learnt(call, () -> summary(call))) : Optional.empty();
    }

    static Expression onlyArgument(Call call) {
        return Evaluation.arguments(call, "x").expression(0);
    }

    static boolean isPoly(Expression variable) {
        return variable instanceof Call call && call.function().equals("poly");
    }

    /** The columns of {@code poly(x, degree, raw)}. */
    List<double[]> poly(Call call) {
        Arguments arguments = Evaluation.arguments(call, "x,degree,raw");
        int degree = arguments.has(1) ? degree(arguments.expression(1)) : 1;
        double[] x = frame.numbers(arguments.expression(0));
        if (arguments.flag(2, false)) {
            List<double[]> powers = new ArrayList<>();
            for (int power = 1; power <= degree; power++) {
                double exponent = power;
                powers.add(
                        Arrays.stream(x).map(value -> Math.pow(value, exponent)).toArray());
            }
            return powers;
        }
        double[] learnt = frame.learnt(call, () -> {
            if (Arrays.stream(x).distinct().limit(degree + 1L).count() <= degree) {
                throw call.place().error("A polynomial of degree " + degree + " needs more distinct values than that.");
            }
            double mean = mean(x);
            double spread = rootMeanSquare(x, mean);
            double[] recurrence = Polynomials.fit(standardise(x, mean, spread), degree);
            return DoubleStream.concat(DoubleStream.of(mean, spread), Arrays.stream(recurrence))
                    .toArray();
        });
        return Polynomials.evaluate(standardise(x, learnt[0], learnt[1]), Arrays.copyOfRange(learnt, 2, learnt.length));
    }

    private static int degree(Expression given) {
        if (given instanceof Literal literal
                && literal.value() >= 1
                && literal.value() <= MOST_DEGREE
                && literal.value() % 1 == 0) {
            return (int) literal.value();
        }
        throw given.place().error("The degree is a whole number from 1 to " + MOST_DEGREE + ".");
    }

    private double[] summary(Call call) {
        return new double[] {Evaluation.overColumns(call, frame.rows().size(), new Transforms(frame, call))[0]};
    }

    private double[] scale(Call call) {
        Arguments arguments = Evaluation.arguments(call, "x,center,scale");
        double[] x = frame.numbers(arguments.expression(0));
        double[] learnt = frame.learnt(call, () -> {
            double[] present =
                    Arrays.stream(x).filter(value -> !Double.isNaN(value)).toArray();
            double centre = setting(arguments, 1, mean(present), 0);
            double spread = setting(arguments, 2, rootMeanSquare(present, centre), 1);
            if (!(spread > 0)) {
                throw call.place().error(call.deparse() + " has no spread to divide by: the values are all the same.");
            }
            return new double[] {centre, spread};
        });
        return standardise(x, learnt[0], learnt[1]);
    }

    /** An argument of {@code scale}, which is {@code TRUE}, {@code FALSE} or the number to use. */
    private double setting(Arguments arguments, int index, double whenTrue, double whenFalse) {
        String written = arguments.has(index) ? arguments.expression(index).deparse() : "TRUE";
        if (written.equals("TRUE") || written.equals("FALSE")) {
            return written.equals("TRUE") ? whenTrue : whenFalse;
        }
        double[] values = frame.numbers(arguments.expression(index));
        if (Arrays.stream(values).anyMatch(value -> value != values[0])) {
            throw arguments.expression(index).place().error("This argument of scale is TRUE, FALSE or one number.");
        }
        return values[0];
    }

    /** Corrected by a second pass, which also makes the mean of equal values exactly that value. */
    private static double mean(double[] x) {
        double rough = Arrays.stream(x).sum() / x.length;
        return rough + Arrays.stream(x).map(value -> value - rough).sum() / x.length;
    }

    /** With divisor n - 1, and in units of the largest deviation so that the squares stay in range. */
    private static double rootMeanSquare(double[] x, double centre) {
        double largest =
                Arrays.stream(x).map(value -> Math.abs(value - centre)).max().orElse(0);
        double squares = Arrays.stream(standardise(x, centre, largest))
                .map(value -> value * value)
                .sum();
        return largest * Math.sqrt(squares / Math.max(1, x.length - 1));
    }

    private static double[] standardise(double[] x, double centre, double spread) {
        return Arrays.stream(x).map(value -> (value - centre) / spread).toArray();
    }

    private Optional<double[]> compareWithText(Infix infix) {
        boolean equal = infix.operator() == Operator.EQUAL;
        boolean textFirst = infix.left() instanceof Text;
        if (!(equal || infix.operator() == Operator.NOT_EQUAL)
                || !((textFirst ? infix.left() : infix.right()) instanceof Text text)
                || !((textFirst ? infix.right() : infix.left()) instanceof Name name)) {
            return Optional.empty();
        }
        List<String> known = frame.fitted().factor(name).levels();
        int level = known.indexOf(text.value());
        if (level < 0) {
            throw text.place().unknown(name.name() + " is never '" + text.value() + "'", text.value(), known);
        }
        return Optional.of(Arrays.stream(frame.factor(name).codes())
                .mapToDouble(code -> code == Factor.MISSING ? Double.NaN : (code == level) == equal ? 1 : 0)
                .toArray());
    }
}
