package io.mcmc.math.expression;

/** R's operators. Those with a higher precedence bind tighter; 0 means that the operator has no such form. */
public enum Operator {
    TILDE("~", 1, 1),
    OR("|", 2, 0),
    DOUBLE_OR("||", 2, 0),
    AND("&", 3, 0),
    DOUBLE_AND("&&", 3, 0),
    NOT("!", 0, 4),
    LESS("<", 5, 0),
    LESS_OR_EQUAL("<=", 5, 0),
    GREATER(">", 5, 0),
    GREATER_OR_EQUAL(">=", 5, 0),
    EQUAL("==", 5, 0),
    NOT_EQUAL("!=", 5, 0),
    PLUS("+", 6, 10),
    MINUS("-", 6, 10),
    TIMES("*", 7, 0),
    DIVIDE("/", 7, 0),
    IN("%in%", 8, 0),
    MODULO("%%", 8, 0),
    QUOTIENT("%/%", 8, 0),
    COLON(":", 9, 0),
    POWER("^", 11, 0);

    final int infixPrecedence;
    final int prefixPrecedence;
    private final String symbol;

    Operator(String symbol, int infixPrecedence, int prefixPrecedence) {
        this.symbol = symbol;
        this.infixPrecedence = infixPrecedence;
        this.prefixPrecedence = prefixPrecedence;
    }

    public String symbol() {
        return symbol;
    }

    boolean isLogical() {
        return switch (this) {
            case OR, DOUBLE_OR, AND, DOUBLE_AND, NOT, IN -> true;
            default -> isComparison();
        };
    }

    public boolean isComparison() {
        return infixPrecedence == LESS.infixPrecedence;
    }
}
