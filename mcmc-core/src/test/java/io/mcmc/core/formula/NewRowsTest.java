package io.mcmc.core.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Design;
import io.mcmc.api.Factor;
import io.mcmc.api.GroupTerm;
import io.mcmc.api.InputException;
import io.mcmc.core.table.Csv;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class NewRowsTest {
    private static final List<String> LINES = Fixture.ROWS.lines().toList();

    @Provide
    Arbitrary<String> rightSides() {
        Arbitrary<String> numeric = Arbitraries.recursive(
                () -> Arbitraries.of("x", "z"),
                inner -> Combinators.combine(
                                inner,
                                Arbitraries.of(
                                        "scale(_)", "I(_^3)", "I(_ - mean(_))", "exp(_/max(abs(_)))", "I(_ * flag)"))
                        .as((argument, form) -> form.replace("_", argument)),
                0,
                3);
        Arbitrary<String> variable = Arbitraries.oneOf(
                numeric,
                numeric.map(x -> "poly(" + x + ", 2)"),
                numeric.map(x -> "I(" + x + " > mean(" + x + "))"),
                Arbitraries.of("f", "g", "factor(k)", "flag", "I(g == 'u')"));
        return Arbitraries.recursive(
                () -> variable,
                inner -> Combinators.combine(inner, Arbitraries.of("+", "*", ":", "/", "-"), variable)
                        .as((left, operator, right) -> "(" + left + " + z)" + operator + right),
                0,
                2);
    }

    /** One row has no spread and one level of each factor, so anything learnt afresh would show. */
    @Property(seed = "1", tries = 300)
    void aFittedRowAloneGivesItsOwnRowOfTheMatrix(
            @ForAll("rightSides") String right, @ForAll @IntRange(max = 5) int row) {
        Design fitted = Fixture.design("y ~ " + right);
        Design applied = fitted.applyTo(Csv.read(LINES.get(0) + "\n" + LINES.get(row + 1)));
        assertThat(applied.columnNames()).isEqualTo(fitted.columnNames());
        for (int column = 0; column < fitted.columnNames().size(); column++) {
            assertThat(applied.column(column)[0]).isCloseTo(fitted.column(column)[row], within(1e-12));
        }
    }

    @Property(seed = "2", tries = 3000)
    void anyFormulaGivesFiniteColumnsOrARefusal(@ForAll long seed) {
        String[] operands = {"x", "f", ".", "1", "0", "2", "y", "obs", "'a'", "flag", "TRUE"};
        String[] forms = {
            "_+_",
            "_-_",
            "-_",
            "_*_",
            "_:_",
            "_/_",
            "_^_",
            "(_)",
            "(_|_)",
            "_==_",
            "!_",
            "I(_)",
            "log(_)",
            "mean(_)",
            "factor(_)",
            "offset(_)",
            "scale(_,_)",
            "poly(_,_)",
            "cbind(_,_)",
            "scale(_)",
            "_~_",
            "_ %in% _"
        };
        Random random = new Random(seed);
        StringBuilder formula = new StringBuilder(random.nextInt(4) == 0 ? "_~_" : "y~_");
        for (int steps = random.nextInt(5), at; (at = formula.indexOf("_")) >= 0; steps--) {
            String[] choices = steps > 0 && random.nextInt(4) > 0 ? forms : operands;
            formula.replace(at, at + 1, choices[random.nextInt(choices.length)]);
        }
        try {
            Design design = Fixture.design(formula.toString()).applyTo(Csv.read(Fixture.ROWS));
            for (int column = 0; column < design.columnNames().size(); column++) {
                assertThat(Arrays.stream(design.column(column))).hasSize(6).allMatch(Double::isFinite);
            }
        } catch (InputException refusal) {
            assertThat(refusal.getMessage()).isNotBlank();
        }
    }

    @Test
    void theResponseMayBeAbsentOrMissingButPredictorsMayNot() {
        Design fitted = Fixture.design("g ~ x + offset(z)");
        Design applied = fitted.applyTo(Csv.read("x,z\nNA,1\n3,2\n"));
        assertThat(applied.response()).isEmpty();
        assertThat(applied.tableRow(0)).isEqualTo(1);
        assertThat(applied.offset().orElseThrow()).containsExactly(2);

        Factor response = fitted.applyTo(Csv.read("g,x,z\nv,1,1\nNA,3,2\n"))
                .response()
                .get(0)
                .factor();
        assertThat(response.levels()).containsExactly("u", "v");
        assertThat(response.codes()).containsExactly(1, Factor.MISSING);

        assertThatThrownBy(() -> fitted.applyTo(Csv.read("x,g\n1,u\n"))).hasMessageContaining("no column 'z'");
        assertThatThrownBy(() -> fitted.applyTo(Csv.read("x,z\nlow,1\n"))).hasMessageContaining("'low' in column 'x'");
    }

    @Test
    void anUnseenLevelIsRefusedByName() {
        assertThatThrownBy(() -> Fixture.design("y ~ f").applyTo(Csv.read("f\na\nq\n")))
                .hasMessageContaining("row 2 (line 3): f has the level 'q'");
    }

    @Test
    void levelsMatchWhateverTheNewRowsLookLike() {
        Design fitted =
                new Fixture("y,f,ok\n1,1.10,Yes\n2,a,no\n3,b,TRUE\n", Map.of("f", "b")).data.design("y ~ f + ok");
        Design applied = fitted.applyTo(Csv.read("f,ok\n1.10,Yes\n"));
        assertThat(applied.columnNames()).containsExactly("(Intercept)", "f1.10", "fa", "okTRUE");
        assertThat(IntStream.range(1, 4).mapToDouble(column -> applied.column(column)[0]))
                .containsExactly(1.0, 0.0, 1.0);
    }

    @Test
    void newGroupsFollowTheFittedOnes() {
        List<GroupTerm> terms = Fixture.design("y ~ (1 | k/g) + (1 | obs)")
                .applyTo(Csv.read("k,g\n9.0,v\n9,u\n1,u\n"))
                .groupTerms();
        assertThat(terms).extracting(GroupTerm::fittedLevels).containsExactly(3, 4, 6);
        assertThat(terms.get(0).levels().codes()).containsExactly(1, 1, 3);
        assertThat(terms.get(1).levels().codes()).containsExactly(2, 4, 5);
        assertThat(terms.get(1).levels().levels()).endsWith("9:u", "1:u");
        assertThat(terms.get(2).levels().codes()).containsExactly(6, 7, 8);
    }
}
