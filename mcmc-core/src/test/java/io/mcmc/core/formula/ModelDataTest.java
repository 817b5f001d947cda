package io.mcmc.core.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Design;
import io.mcmc.api.DesignRules;
import io.mcmc.api.GroupTerm;
import io.mcmc.api.SpecialTerm;
import io.mcmc.api.Table;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ModelDataTest {
    private static final String GAPS = "y,x,f,note\n1,1,a,\nNA,2,c,\n3,NA,b,\n4,4,b,\n5,5,d,\n";

    @Test
    void incompleteRowsAreDroppedCountedAndTakeTheirLevelsWithThem() {
        Fixture fixture = new Fixture(GAPS, Map.of());
        Design design = fixture.data.design("y ~ . - note");
        assertThat(design.columnNames()).containsExactly("(Intercept)", "x", "fb", "fd");
        assertThat(design.response().get(0).numbers()).containsExactly(1, 4, 5);
        assertThat(design.tableRow(1)).isEqualTo(3);
        assertThat(design.locate(1)).endsWith("row 4 (line 5)");
        assertThat(fixture.notes)
                .containsExactly(
                        "Dropped 2 of 5 rows for missing values (1 in y, 1 in x).", "The baseline of f is 'a'.");
        assertThatThrownBy(() -> fixture.data.design("y ~ note")).hasMessageContaining("No rows are left");
    }

    @Test
    void aModelMayKeepRowsThatMissTheResponse() {
        Design design = new Fixture(GAPS, Map.of())
                .data.design("sqrt(y^2) ~ x", DesignRules.missing(DesignRules.Missing.KEEP_MISSING_RESPONSE));
        assertThat(design.response().get(0).numbers()).containsExactly(1, Double.NaN, 4, 5);
    }

    @Test
    void gapsInASeriesAreNotCalledDropped() {
        Fixture fixture = new Fixture(GAPS, Map.of());
        fixture.data.design("y ~ 1", DesignRules.missing(DesignRules.Missing.LEAVE_GAP));
        assertThat(fixture.notes).singleElement().asString().contains("1 of 5 rows", "keeps its place");
    }

    @Test
    void specialTermsGoToTheModelAndDropNoRow() {
        Design design =
                new Fixture(GAPS, Map.of()).data.design("f ~ own(x, 'cost', 'bus')", DesignRules.special("own"));
        assertThat(design.columnNames()).containsExactly("(Intercept)");
        SpecialTerm term = design.specialTerms().get(0);
        assertThat(term.labels()).containsExactly("cost", "bus");
        assertThat(term.columns().get(0).numbers()).containsExactly(1, 2, Double.NaN, 4, 5);
    }

    @Test
    void aStrayWordIsRefusedInPredictorAndResponseButNotUnderFactor() {
        ModelData data = new Fixture("y,x\n1,0\n2,1\n3,oops\n4,1\n", Map.of()).data;
        assertThatThrownBy(() -> data.design("y ~ x")).hasMessageContaining("row 3 (line 4): 'oops' in column 'x'");
        assertThatThrownBy(() -> data.design("x ~ y").response().get(0).factor())
                .hasMessageContaining("'oops'");
        assertThat(data.design("y ~ factor(x)").columnNames()).endsWith("factor(x)1", "factor(x)oops");
    }

    @Test
    void referencesSetBaselines() {
        Fixture fixture = new Fixture(Fixture.ROWS, Map.of("f", "b", "k", "10", "g", "v"));
        Design design = fixture.data.design("g ~ f + factor(k)");
        assertThat(design.columnNames()).containsExactly("(Intercept)", "fa", "fc", "factor(k)2", "factor(k)9");
        assertThat(Fixture.column(design, "fa")).containsExactly(1, 0, 0, 1, 0, 0);
        assertThat(design.response().get(0).factor().levels()).containsExactly("v", "u");
        assertThat(fixture.data.table().column("f").factor().levels()).containsExactly("b", "a", "c");
        fixture.data.refuseUnusedReferences();
    }

    @Test
    void aReferenceThatCannotTakeEffectIsRefused() {
        assertThatThrownBy(() -> new Fixture(GAPS, Map.of("f", "c")).data.design("y ~ f"))
                .hasMessageContaining("no level 'c' in the rows used");
        assertThatThrownBy(new Fixture(GAPS, Map.of("x", "1")).data::refuseUnusedReferences)
                .hasMessageContaining("factor(x)");
        assertThatThrownBy(new Fixture(GAPS, Map.of("ff", "a")).data::refuseUnusedReferences)
                .hasMessageContaining("Did you mean 'f'?");
    }

    @Test
    void offsetsAndGroupsAreRefusedUnlessTheModelAsksForThem() {
        ModelData data = new Fixture(Fixture.ROWS, Map.of()).data;
        Design design = data.design("y ~ offset(x) + (1 | g)");
        assertThatThrownBy(data::refuseUnusedReferences).hasMessageContaining("no offset");
        assertThat(design.offset()).isPresent();
        assertThatThrownBy(data::refuseUnusedReferences).hasMessageContaining("no group terms");
        assertThat(design.groupTerms()).hasSize(1);
        data.refuseUnusedReferences();
    }

    @Test
    void theColumnsReadGiveTheSameDesignAndPlainOnesAreShared() {
        ModelData data = new Fixture(Fixture.ROWS, Map.of()).data;
        String formula = "y ~ z + x * f - k + I(pi * x) + (1 | obs)";
        Design design = data.design(formula);
        Table stored = data.columnsRead();
        assertThat(stored.names()).containsExactly("y", "x", "z", "f", "k");
        assertThat(new ModelData(stored, Map.of(), note -> {}).design(formula).columnNames())
                .isEqualTo(design.columnNames());
        assertThat(Fixture.column(design, "x")).isSameAs(stored.column("x").numbers());
    }

    @Test
    void groupTermsHoldCodesAndTheDesignOfTheirLeftSide() {
        List<GroupTerm> terms =
                Fixture.design("y ~ (x || k/g) + (0 + g | f) + (1 | obs)").groupTerms();
        assertThat(terms).extracting(GroupTerm::group).containsExactly("k", "k:g", "f", "obs");
        assertThat(terms).extracting(GroupTerm::correlated).containsExactly(false, false, true, true);
        assertThat(terms).extracting(GroupTerm::perRow).containsExactly(false, false, false, true);
        assertThat(terms.get(1).levels().levels()).containsExactly("2:u", "2:v", "9:v", "10:u");
        assertThat(terms.get(1).levels().codes()).containsExactly(3, 2, 3, 2, 0, 1);
        assertThat(terms.get(1).columnNames()).containsExactly("(Intercept)", "x");
        assertThat(terms.get(2).columnNames()).containsExactly("gu", "gv");
        assertThat(new Fixture(GAPS, Map.of())
                        .data
                        .design("y ~ (1 | obs)")
                        .groupTerms()
                        .get(0)
                        .levels()
                        .levels())
                .containsExactly("1", "3", "4", "5");
    }
}
