package io.mcmc.math.autodiff;

import io.mcmc.math.graph.Op;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;

/** What the form of a calculation shows of how it depends on the parameters. */
final class Dependence {
    private Dependence() {}

    /** The same calculations, with some inputs replaced by other values of their size. */
    static List<Var> substituted(List<Var> results, Map<Var, Var> replacements) {
        Map<Var, Var> made = new HashMap<>(replacements);
        for (Var var : Order.operandsFirst(results, each -> each.owner == null || replacements.containsKey(each))) {
            Var[] operands = var.operands.clone();
            Arrays.setAll(operands, i -> made.getOrDefault(var.operands[i], var.operands[i]));
            if (!Arrays.equals(operands, var.operands)) {
                made.put(var, var.with(operands));
            }
        }
        return results.stream().map(each -> made.getOrDefault(each, each)).toList();
    }

    static Var substituted(Var result, Map<Var, Var> replacements) {
        return substituted(List.of(result), replacements).get(0);
    }

    /** The inputs that some calculations use any element of. */
    static Set<Var> inputs(List<Var> results) {
        Set<Var> inputs = new HashSet<>();
        for (Var var : Order.operandsFirst(results, each -> each.owner == null)) {
            if (var.form == Form.INPUT) {
                inputs.add(var);
            }
        }
        return inputs;
    }

    /** Whether every element is an element of an input, at a place that no parameter affects. */
    static boolean isSelection(Var var) {
        return switch (var.form) {
            case INPUT -> true;
            case AT, SLICE -> var.operands[1].owner == null && isSelection(var.operands[0]);
            case JOIN, EACH -> Arrays.stream(var.operands).allMatch(Dependence::isSelection);
            default -> false;
        };
    }

    /** Whether every element is 0 or 1, whatever the parameters. */
    static boolean isIndicator(Var result) {
        Set<Var> indicators = new HashSet<>();
        for (Var var : Order.operandsFirst(List.of(result), each -> !isIndicator(each, operand -> true))) {
            if (isIndicator(var, indicators::contains)) {
                indicators.add(var);
            }
        }
        return indicators.contains(result);
    }

    private static boolean isIndicator(Var var, Predicate<Var> known) {
        List<Var> operands = List.of(var.operands);
        if (var.form == Form.ELEMENTWISE || var.form == Form.REDUCTION) {
            return var.payload(Object.class) instanceof Op op
                    && switch (op) {
                        case LESS, LESS_OR_EQUAL, EQUAL, AND, OR, STEP -> true;
                        case MULTIPLY, MIN, MAX -> operands.stream().allMatch(known);
                        case SELECT -> known.test(operands.get(1)) && known.test(operands.get(2));
                        case SUBTRACT -> operands.get(0).isEverywhere(1) && known.test(operands.get(1));
                        default -> false;
                    };
        }
        return switch (var.form) {
            case CONSTANT -> Arrays.stream(var.values()).allMatch(value -> value == 0 || value == 1);
            case AT, SLICE -> known.test(operands.get(0));
            case JOIN, EACH -> operands.stream().allMatch(known);
            default -> false;
        };
    }

    /**
     * For each calculation, one whose every element is the largest of 0 and the elements of the point that the original
     * may depend on. The point must not be negative.
     */
    static Map<Var, Var> largestInputs(List<Var> results) {
        Map<Var, Var> made = new HashMap<>();
        for (Var var : Order.operandsFirst(results, Var::isConstant)) {
            if (var.form == Form.INPUT || var.form == Form.STATE) {
                made.put(var, var);
            } else if (Arrays.stream(var.operands).anyMatch(made::containsKey)) {
                made.put(var, largestInputs(var, made));
            }
        }
        for (Var result : results) {
            made.computeIfAbsent(result, Dependence::zeros);
        }
        return made;
    }

    private static Var largestInputs(Var var, Map<Var, Var> made) {
        if ((var.form == Form.AT || var.form == Form.SLICE) && !made.containsKey(var.operands[1])) {
            return var.with(Objects.requireNonNull(made.get(var.operands[0])), var.operands[1]);
        }
        if (var.form == Form.JOIN || var.form == Form.EACH || var.form == Form.RECURRENCE) {
            return var.with(Arrays.stream(var.operands)
                    .map(each -> made.containsKey(each) ? made.get(each) : zeros(each))
                    .toArray(Var[]::new));
        }
        Var largest = Var.of(0);
        for (Var operand : var.operands) {
            Var own = made.get(operand);
            if (own != null) {
                largest = largest.apply(Binary.MAX, var.form == Form.ELEMENTWISE ? own : own.max());
            }
        }
        return largest.repeatedTo(var.size());
    }

    private static Var zeros(Var like) {
        return Var.of(new double[like.size()]);
    }
}
