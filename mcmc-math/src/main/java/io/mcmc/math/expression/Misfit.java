package io.mcmc.math.expression;

/**
 * A constant that leaves part of an expression zero or undefined whatever the parameters are, as a count of 2.5 does.
 *
 * @param part the call or operation that it spoils
 * @param element the first at fault, of so many as {@code size}
 * @param problem such as "y = 2.5 is not a count"
 */
public record Misfit(Expression part, int element, int size, String problem) {}
