package io.mcmc.math.expression;

/**
 * A name and an expression for it, written {@code NAME=EXPR}.
 *
 * @param place where the name stands
 */
public record Definition(String name, Expression expression, Place place) {
    /**
     * Parses a definition.
     *
     * @param origin where the text came from, for messages: {@code "--derive"}
     */
    public static Definition parse(String text, String origin) {
        Lexer lexer = new Lexer(text, origin);
        Place place = lexer.place();
        if (lexer.atName() && !lexer.atNumber()) {
            String name = lexer.name();
            if (lexer.peekOperator() == null && lexer.take('=')) {
                return new Definition(name, Parser.parse(lexer), place);
            }
        }
        throw lexer.place().error("Write a name, '=' and its value, as in 'odds=p/(1-p)'.");
    }
}
