package io.mcmc.models.latent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.mcmc.api.Draws;
import io.mcmc.api.Figure;
import io.mcmc.api.Illustrated;
import io.mcmc.api.InputException;
import io.mcmc.api.Layer;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Run;
import io.mcmc.diagnostics.QuantitySummary;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MeasurementInputTest {
    private static final String VOTES =
            "who,a,b,c,all;O'Neil,1,0,1,1;x>y=z,0,1,NA,1;Cy,1,1,0,1;Di,0,0,0,1;Ed,NA,NA,NA,NA";
    private static final String RATINGS =
            "size,mood,rank,age;1.5,low,1,30;2.5,high,5,41;2,mid,2,28;4,high,2,55;3,low,1,33";

    private static List<String> names(Fit fit) {
        return fit.model().parameters().stream().map(Quantity::name).toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            irt                                                                 | who holds text
            irt --id who --items a,d                                            | no column 'd'
            irt --id who --items a,a,b                                          | lists a twice
            irt --id who --items a,b --columns a,b                              | mean the same
            irt --id all --items a,b                                            | all is '1', as it is at
            irt --id who --constrain theta[ONeil]>0                             | Did you mean 'theta[O'Neil]'
            irt --id who --constrain beta[all]>0                                | dropped
            irt --id who --constrain beta[a,2]>0                                | --dimensions is 1
            irt --id who --constrain beta[a]>1                                  | a bound must be 0
            irt --id who --constrain beta[a]>=0                                 | --constrain needs
            irt --id who --constrain beta[a]>0 --constrain beta[a]<0            | contradict
            irt --id who --constrain beta[a]=-1 --constrain beta[a]>0           | contradict
            irt --id who --prior beta[a]=exponential(1)                         | must be normal
            irt --id who --prior beta[all]=normal(0,1)                          | no prior for 'beta[all]'
            irt --id who --dimensions 3                                         | less than the number of usable items
            irt --id who --dimensions 0                                         | must be from 1
            irt --id who --AB0 1,2,3                                            | has 3 values
            irt --id who --B0 0                                                 | improper
            irt --id who --T0 -1                                                | must be above 0
            irt --id who --response a                                           | need --id, --item-column and --response
            robust-irt --id who --k0 0.6                                        | from 0 to 0.5
            robust-irt --id who --d1 0                                          | --d1 must be above 0
            factor --id who                                                     | all is constant
            """)
    void refusesBadVotes(String command, String message) {
        assertThatThrownBy(Fits.of(command, VOTES)::model)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            irt --items rank,age                                                | (line 3): rank is 5
            factor                                                              | mood holds text
            ordinal-factor                                                      | --levels 'mood=
            ordinal-factor --levels mood=low,high                               | 'mid', which --levels does not list
            ordinal-factor --levels mod=low,mid,high                            | Did you mean 'mood'
            ordinal-factor --columns rank,age --L0 0                            | improper
            mixed-factor --columns size,age --ordinal rank                      | not among the columns
            mixed-factor --columns rank,age --ordinal rank,age --a0 1           | there are none
            factor --columns size,rank,age --b0 0                               | --b0 must be above 0
            factor --columns size,rank,age --a0 1,2                             | has 2 values
            factor --columns size,rank,age --L0 -1                              | at least 0
            factor --columns size,rank,age --constrain intercept[age]=1         | does not have
            """)
    void refusesBadRatings(String command, String message) {
        assertThatThrownBy(Fits.of(command, RATINGS)::model)
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void keepsEverySubjectAndDropsConstantItems() {
        Fit fit = Fits.of("irt --id who --constrain theta[x>y=z]<0", VOTES);
        assertThat(names(fit))
                .containsExactly(
                        "theta[O'Neil]",
                        "theta[x>y=z]",
                        "theta[Cy]",
                        "theta[Di]",
                        "theta[Ed]",
                        "alpha[a]",
                        "alpha[b]",
                        "alpha[c]",
                        "beta[a]",
                        "beta[b]",
                        "beta[c]");
        Run run = fit.seed(1).run();
        assertThat(run.record().notes()).anyMatch(note -> note.endsWith("distinct values: all."));
        QuantitySummary silent = run.summary().get("theta[Ed]");
        assertThat(silent.mean()).isCloseTo(0, within(4.5 * silent.mcse()));
        assertThat(run.tables().findings())
                .anyMatch(finding -> finding.message().contains("Poor anchors"));
        assertThat(names(Fits.of("irt --id who --drop-constant-items false", VOTES)))
                .contains("beta[all]");
    }

    @Test
    void longDataGiveTheDrawsOfWideData() {
        String answers = "who,item,y;B,q,1;B,p,0;A,q,0;C,q,1;C,p,1";
        String command = "irt --id who --item-column item --response y";
        Draws fromLong = Fits.of(command, answers).seed(1).draws(20).run().draws();
        Draws fromWide = Fits.of("irt --id who", "who,q,p;B,1,0;A,0,NA;C,1,1")
                .seed(1)
                .draws(20)
                .run()
                .draws();
        assertThat(fromLong.quantities()).isEqualTo(fromWide.quantities());
        assertThat(fromLong.values(4)).isDeepEqualTo(fromWide.values(4));
        assertThatThrownBy(Fits.of(command, answers + ";B,p,NA")::model)
                .hasMessageContaining("'B' answers 'p' a second time");
    }

    @Test
    void textLevelsAreThoseThatOccurInTheStatedOrder() {
        Fit fit = Fits.of("mixed-factor --ordinal mood --levels mood=none,low,mid,high --columns mood,size", RATINGS);
        assertThat(names(fit))
                .containsExactly("lambda[mood,1]", "lambda[size,1]", "psi[size]", "intercept[mood]", "gamma[mood,2]");
        Draws coded = Fits.of("mixed-factor --ordinal mood", "mood,size;1,1.5;9,2.5;2,2;9,4;1,3")
                .seed(1)
                .draws(20)
                .run()
                .draws();
        assertThat(fit.seed(1).draws(20).run().draws().values(0)).isDeepEqualTo(coded.values(0));
    }

    @Test
    void warnsOfWhatTheDataAndConstraintsLeaveOpen() {
        Run run = Fits.of("factor --columns size,rank,age --factors 2 --constrain lambda[age,1]>0", RATINGS)
                .draws(10)
                .run();
        assertThat(run.record().warnings())
                .anyMatch(each -> each.contains("cannot determine"))
                .anyMatch(each -> each.contains("Signs alone"));
    }

    @Test
    void thePriorCanBeSampledAlone() {
        QuantitySummary beta = Fits.of("irt --id who --ab0 1 --prior-only true", VOTES)
                .seed(1)
                .run()
                .summary()
                .get("beta[a]");
        assertThat(beta.mean()).isCloseTo(1, within(4.5 * beta.mcse()));
        assertThat(beta.sd()).isCloseTo(2, within(4.5 * 2 / Math.sqrt(2000)));
    }

    @Test
    void figuresRankTheSubjectsAndKeepCurvesBetweenZeroAndOne() {
        Run run = Fits.of("robust-irt --dimensions 2", Fits.simulated(15, 6, 3, x -> x > 0 ? 1 : 0))
                .seed(1)
                .draws(50)
                .run();
        List<Figure> figures = ((Illustrated) run.model()).figures(run.draws(), Workers.SERIAL);
        assertThat(figures).extracting(Figure::name).containsExactly("ideal-points", "map", "item-curves", "loadings");
        assertThat(((Layer.Points) figures.get(0).panels().get(0).layers().get(2)).x())
                .hasSize(15)
                .isSorted();
        Layer.Band band = (Layer.Band) figures.get(2).panels().get(0).layers().get(0);
        assertThat(DoubleStream.concat(Arrays.stream(band.lower()), Arrays.stream(band.upper())))
                .allMatch(p -> p > 0 && p < 1);
    }
}
