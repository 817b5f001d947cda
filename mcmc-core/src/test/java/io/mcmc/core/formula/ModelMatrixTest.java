package io.mcmc.core.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Column;
import io.mcmc.api.Design;
import io.mcmc.api.InputException;
import io.mcmc.api.Table;
import io.mcmc.core.table.Tables;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelMatrixTest {
    /** The names are those of R 4's {@code model.matrix}. */
    @ParameterizedTest
    @CsvSource(delimiter = '#', textBlock = """
            y ~ 1 # (Intercept)
            y ~ . - k # (Intercept);x;z;fb;fc;gv;flagTRUE
            log(y + x) ~ . - f - g - 1 - flag # z;k
            y ~ x:z + g * x # (Intercept);gv;x;x:z;x:gv
            y ~ 0 + x + f + g # x;fa;fb;fc;gv
            y ~ f:g # (Intercept);fa:gu;fb:gu;fc:gu;fa:gv;fb:gv;fc:gv
            y ~ g/f # (Intercept);gv;gu:fb;gv:fb;gu:fc;gv:fc
            y ~ g + x %in% g # (Intercept);gv;gu:x;gv:x
            y ~ (x + z + g)^2 - x:z # (Intercept);x;z;gv;x:gv;z:gv
            y ~ x:z + x:g # (Intercept);x:z;x:gv
            y ~ -1 + x + 1 # (Intercept);x
            y ~ factor(k) + I(x^2) + log(x / 4) + I(x-11) # (Intercept);factor(k)9;factor(k)10;I(x^2);log(x/4);I(x - 11)
            y ~ I(x > 3) + I(f == "b") # (Intercept);I(x > 3)TRUE;I(f == "b")TRUE
            y ~ poly(x, 2):g + scale(z) + poly(z, 1) # (Intercept);scale(z);poly(z, 1);poly(x, 2)1:gu;poly(x, 2)2:gu;poly(x, 2)1:gv;poly(x, 2)2:gv
            """)
    void columnsAreNamedAndOrderedAsInR(String formula, String names) {
        assertThat(Fixture.design(formula).columnNames()).containsExactly(names.split(";"));
    }

    @Test
    void columnsHoldProductsOfValuesAndIndicators() {
        Design design = Fixture.design("cbind(y, z - 1) ~ f * x + I(x * flag) + offset(z) + offset(2 * k)");
        assertThat(design.column(0)).containsOnly(1);
        assertThat(Fixture.column(design, "fb:x")).containsExactly(0, 2, 0, 0, 11, 0);
        assertThat(Fixture.column(design, "I(x * flag)")).containsExactly(1, 0, 4, 0, 0, 12);
        assertThat(design.offset().orElseThrow()).containsExactly(22, 21, 25, 25, 15, 17);
        assertThat(design.response()).extracting(Column::name).containsExactly("y", "z - 1");
        assertThat(design.response().get(1).numbers()).containsExactly(1, 2, 4, 6, 10, 12);
    }

    @Test
    void polyIsOrthonormalWithPositiveLeadingCoefficients() {
        Design design =
                new Fixture("y,x\n0,1e150\n0,2e150\n0,3e150\n0,4e150\n", Map.of()).data.design("y ~ poly(x, 3)");
        double unit = 1 / Math.sqrt(20);
        assertThat(design.column(1)).containsExactly(new double[] {-3 * unit, -unit, unit, 3 * unit}, within(1e-14));
        assertThat(design.column(2)).containsExactly(new double[] {0.5, -0.5, -0.5, 0.5}, within(1e-14));
        assertThat(design.column(3)).containsExactly(new double[] {-unit, 3 * unit, -3 * unit, unit}, within(1e-14));
    }

    @Test
    void scaleTakesRsArguments() {
        Design design = new Fixture("y,x\n0,1\n0,3\n0,5\n", Map.of())
                .data.design("y ~ scale(x) + scale(x, scale = FALSE) + scale(x, 1, 4) + poly(x, 2, raw = TRUE)");
        assertThat(design.column(1)).containsExactly(-1, 0, 1);
        assertThat(design.column(2)).containsExactly(-2, 0, 2);
        assertThat(design.column(3)).containsExactly(0, 0.5, 1);
        assertThat(design.column(5)).containsExactly(1, 9, 25);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '$', textBlock = """
            y + x # a response, '~' and the predictors
            y ~ x ~ z # only one '~'
            y ~ flga # Did you mean 'flag'?
            y ~ x - flga # Did you mean 'flag'?
            y ~ log(x - 1) # row 1 (line 2): log(x - 1) is -Inf
            y ~ I(x * 1e300):I(z * 1e300) # not a finite number
            y ~ log(f) # 'a' in column 'f'
            y ~ 2 * x # inside I()
            y ~ 1/x # I(1/x)
            y ~ x^0.5 # I(x^0.5)
            y ~ x + y # cannot also be a predictor
            y ~ 0 # no coefficient
            y ~ I(x > 0) # only one level
            y ~ I(f == "d") # f is never 'd'
            y ~ x * offset(z) # cannot enter an interaction
            y ~ x - offset(z) # cannot be removed
            y ~ log(poly(x, 2)) # whole term
            y ~ poly(k, 3) # more distinct values
            y ~ poly(x, 1.5) # whole number
            y ~ scale(0 * x) # no spread
            y ~ factor(k, 2) # also has the level '9'
            y ~ I(x == c(1, 2)) # after %in%
            y ~ x | g # parentheses
            y ~ (1 | g) + (x | g) # has (Intercept) twice
            y ~ (1 | f:g) + (1 | g:f) # has (Intercept) twice
            y ~ (0 | g) # needs coefficients
            y ~ (1 | I(x > 0)) # only one level
            y ~ (offset(x) | g) # inside a group term
            """)
    void aFaultIsRefusedWithItsCause(String formula, String cause) {
        assertThatThrownBy(() -> Fixture.design(formula))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void collidingNamesAreRefused() {
        assertThatThrownBy(() -> new Fixture("y,a,ab\n1,a,1\n2,b,2\n", Map.of()).data.design("y ~ ."))
                .hasMessageContaining("both be named 'ab'");
    }

    @Test
    void expansionAndLevelsAreLimited() {
        String sum = IntStream.range(0, 30).mapToObj(i -> "I(x + " + i + ")").collect(Collectors.joining("+"));
        assertThatThrownBy(() -> Fixture.design("y ~ (" + sum + ")^9")).hasMessageContaining("limit");

        int[] ids = IntStream.rangeClosed(0, ModelMatrix.MOST_LEVELS).toArray();
        Table table = Tables.builder()
                .integers("y", ids)
                .integers("id", ids)
                .integers("a", Arrays.stream(ids).map(id -> id % 1000).toArray())
                .integers("b", Arrays.stream(ids).map(id -> id % 999).toArray())
                .build();
        ModelData data = new ModelData(table, Map.of(), note -> {});
        assertThatThrownBy(() -> data.design("y ~ factor(id)")).hasMessageContaining("(1 | factor(id))");
        assertThatThrownBy(() -> data.design("y ~ factor(a):factor(b)")).hasMessageContaining("limit");
    }
}
