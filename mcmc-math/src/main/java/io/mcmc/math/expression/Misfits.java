package io.mcmc.math.expression;

import io.mcmc.math.autodiff.Var;
import io.mcmc.math.catalogue.Univariate;
import io.mcmc.math.expression.Expression.Call;
import io.mcmc.math.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Looks through the constants of an expression as it is translated, for those that no parameter can make good. */
final class Misfits {
    private final List<Misfit> found = new ArrayList<>();

    /** The constant conditions of the branches that are being translated, each true where its branch is taken. */
    private final List<Var> taken = new ArrayList<>();

    /** Inner parts come first. */
    List<Misfit> found() {
        return List.copyOf(found);
    }

    /** Translates a branch, in which only the elements where a condition holds count. */
    Var inBranch(Var condition, Supplier<Var> branch) {
        taken.add(condition.isConstant() ? condition : Var.of(1));
        try {
            return branch.get();
        } finally {
            taken.remove(taken.size() - 1);
        }
    }

    void checkDefined(Expression part, Var value) {
        for (int i = 0; value.isConstant() && i < value.size(); i++) {
            if (Double.isNaN(value.values()[i]) && counts(i, value.size())) {
                found.add(new Misfit(part, i, value.size(), part.deparse() + " is NaN"));
                return;
            }
        }
    }

    /** @param operands the variate, and then the entry's arguments */
    void checkOperands(Call call, DistributionFunction function, Expression variate, Var[] operands) {
        int size = 1;
        for (Var operand : operands) {
            size = operand.isConstant() ? Math.max(size, operand.size()) : size;
        }
        Univariate entry = function.entry();
        boolean hasVariate = operands[0].isConstant() && function.kind() == DistributionFunction.Kind.DENSITY;
        double[] arguments = new double[operands.length - 1];
        for (int i = 0; i < size; i++) {
            for (int j = 0; j < arguments.length; j++) {
                arguments[j] = known(operands[j + 1], i);
            }
            for (int j = 0; j < arguments.length; j++) {
                boolean isNew = !Double.isNaN(arguments[j]) && (i == 0 || operands[j + 1].size() > 1);
                Optional<String> fault = isNew ? entry.argumentFault(j, arguments) : Optional.empty();
                if (fault.isPresent() && counts(i, size)) {
                    String problem = "the " + entry.argumentNames().get(j) + " of " + call.function() + " must be "
                            + fault.get() + ", not " + Literal.format(arguments[j]);
                    found.add(new Misfit(call, i, operands[j + 1].size(), problem));
                    return;
                }
            }
            double x = known(operands[0], i);
            Optional<String> fault = hasVariate ? entry.variateFault(x, arguments) : Optional.empty();
            if (fault.isPresent() && counts(i, size)) {
                String name = variate instanceof Literal ? "" : variate.deparse() + " = ";
                found.add(new Misfit(call, i, size, name + Literal.format(x) + " " + fault.get()));
                return;
            }
        }
    }

    private boolean counts(int element, int size) {
        for (Var condition : taken) {
            if ((condition.size() == 1 || condition.size() == size) && known(condition, element) == 0) {
                return false;
            }
        }
        return true;
    }

    /** NaN if it is no constant. */
    private static double known(Var value, int element) {
        return value.isConstant() ? value.values()[value.size() == 1 ? 0 : element] : Double.NaN;
    }
}
