package io.mcmc.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.mcmc.core.Mcmc;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected options are the defaults in MCMCpack 1.6-3's signatures, or the nearest that can be had. */
class AliasTest {
    private static final Pattern OPTIONS = Pattern.compile(" add (--.*)");

    private static Outcome fit(Path folder, String name, String data, String options) {
        return Outcome.of(
                folder,
                "fit " + name + (data.equals("-") ? "" : " --data ../examples/data/" + data + ".csv") + " " + options
                        + " --draws 8 --warmup 8 --chains 1 --seed 1 --quiet --force --out @run");
    }

    /** What a quiet fit says of the function, all of which its record must hold too. */
    private static List<String> notices(Path folder, String name, String data, String options) {
        Outcome outcome = fit(folder, name, data, options);
        assertThat(outcome.status()).as(outcome.err()).isIn(0, 3);
        List<String> notices = Mcmc.create().open(folder.resolve("run")).record().warnings().stream()
                .filter(warning -> warning.startsWith("MC"))
                .toList();
        notices.forEach(notice -> assertThat(outcome.err()).contains(notice));
        return notices;
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            MCMCregress;         cars;          --formula dist~speed;                                     --c0 0.001 --d0 0.001
            MCMCregress;         cars;          --formula dist~speed --c0 2;                              --d0 0.001
            MCMCregress;         cars;          --formula dist~speed --prior sigma=exponential(1);        ""
            linear;              cars;          --formula dist~speed;                                     ""
            MCMCtobit;           cars;          --formula dist~speed --above 80;                          --c0 0.001 --d0 0.001 --below 0
            MCMCquantreg;        cars;          --formula dist~speed --likelihood working;                --scale 1
            MCMCquantreg;        cars;          --formula dist~speed --likelihood calibrated;             ""
            MCMClogit;           birthwt;       --formula low~smoke;                                      ""
            MCMCprobit;          birthwt;       --formula low~smoke;                                      ""
            MCMCpoisson;         warpbreaks;    --formula breaks~wool;                                    ""
            MCMCnegbin;          warpbreaks;    --formula breaks~wool;                                    --B0 1 --e 2 --f 2 --g 10
            MCMCnegbin;          warpbreaks;    --formula breaks~wool --g 3 --prior woolB=normal(0,3);    --B0 1,0 --e 2 --f 2
            MCMCoprobit;         clinic;        --formula rating~1;                                       ""
            MCMCmnl;             birthwt;       --formula race~1;                                         ""
            MCMCSVDreg;          cars;          --formula dist~speed;                                     --a0 0.001 --b0 0.001 --w0 0
            MCMChregress;        mtcars;        --formula mpg~1+(1|cyl) --r 1 --R 1;                      --Vbeta 1e6 --nu 0.001 --delta 0.001
            MCMChlogit;          mtcars;        --formula am~1+(1|cyl)+(1|obs) --r 1 --R 1;               --Vbeta 1e6 --nu 0.001 --delta 0.001
            MCMChpoisson;        mtcars;        --formula carb~1+(1|cyl)+(1|obs) --r 1 --R 1 --nu 1;      --Vbeta 1e6
            MCMCbinaryChange;    clinic;        --formula late~1;                                         ""
            MCMCpoissonChange;   discoveries;   --formula discoveries~1 --lambda-mu 3 --lambda-var 2;     ""
            MCMCpoissonChange;   mtcars;        --formula carb~wt;                                        --B0 1
            MCMCprobitChange;    mtcars;        --formula am~1 --B0 1;                                    ""
            MCMCoprobitChange;   mtcars;        --formula gear~1 --B0 1;                                  --a0 2 --A0 0.5
            MCMCregressChange;   nile;          --formula flow~1;                                         --c0 0.001 --d0 0.001 --B0 1e-12
            MCMCirt1d;           council-votes; --id member --columns vote2,vote3,vote9,vote13;           ""
            MCMCirtKd;           council-votes; --id member --columns vote2,vote3,vote9,vote13;           --B0 0.01
            MCMCirtKdRob;        council-votes; --id member --columns vote2,vote3,vote9,vote13;           --B0 0.01
            MCMCfactanal;        mtcars;        --columns mpg,disp,hp,wt;                                 --L0 0 --a0 0.001 --b0 0.001
            MCMCordfactanal;     mtcars;        --columns cyl,gear,vs;                                    --L0 0.001
            MCMCmixfactanal;     mtcars;        --columns mpg,hp,gear --ordinal gear;                     --L0 0.001 --a0 0.001 --b0 0.001
            MCMChierEI;          turnout;       --r0 renters --r1 owners --c0 voted --c1 abstained;       --likelihood normal
            MCMCdynamicEI;       turnout;       --r0 renters --r1 owners --c0 voted --c1 abstained;       --likelihood normal --M0 1000 --M1 1000
            MCbinomialbeta;      -;             --y 3 --n 12;                                             ""
            MCpoissongamma;      -;             --y 3 --alpha 1 --beta 1;                                 ""
            MCnormalnormal;      -;             --y 3 --sigma2 1 --mu0 0 --tau20 1;                       ""
            MCmultinomdirichlet; -;             --y 3,4 --alpha0 1;                                       ""
            MCMCmetrop1R;        -;             --parameter x --log-density -x^2;                         ""
            """)
    void thePrintedOptionsSettleEveryDifference(
            String name, String data, String options, String expected, @TempDir Path folder) {
        List<String> notices = notices(folder, name, data, options);
        assertThat(notices).allMatch(notice -> OPTIONS.matcher(notice).find());
        String printed = notices.stream()
                .flatMap(notice -> OPTIONS.matcher(notice).results())
                .map(match -> match.group(1))
                .collect(Collectors.joining(" "));
        assertThat(printed).isEqualTo(expected);
        if (!printed.isEmpty()) {
            assertThat(notices(folder, name, data, options + " " + printed)).isEmpty();
        }
    }

    @Test
    void requiredArgumentsAndAMissingTermAreNamed(@TempDir Path folder) {
        assertThat(String.join("\n", notices(folder, "MCMChpoisson", "mtcars", "--formula carb~1+(1|cyl)")))
                .contains("--r --R", "+ (1 | obs) in --formula");
    }

    /** An inverse gamma with shape 4 and scale 6 has mean 2 and variance 2; so has a gamma with shape 2 and rate 1. */
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            MCMCregressChange; --sigma-mu 2 --sigma-var 2;   inv_gamma(4,6)
            MCMCpoissonChange; --lambda-mu 2 --lambda-var 2; gamma(2,1)
            """)
    void momentsGiveTheirPrior(String name, String options, String prior, @TempDir Path folder) {
        notices(folder, name, "mtcars", "--formula carb~1 " + options);
        assertThat(Mcmc.create().open(folder.resolve("run")).record().priors())
                .anyMatch(inForce -> inForce.description().equals(prior));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            MCMClogit;     --tune 1.1;                   tunes itself
            logit;         --beta.start 0;               dispersed starts
            MCMClogit;     --user-prior-density f;       --prior
            MCMCregress;   --marginal-likelihood Chib95; mcmc evidence
            MCMCirt1d;     --theta-constraints a;        --constrain
            MCMCdynamicEI; --W 0;                        --weights
            """)
    void anArgumentWithNoOptionGetsAdvice(String name, String option, String advice, @TempDir Path folder) {
        Outcome outcome = fit(folder, name, "cars", option);
        assertThat(outcome.status()).isEqualTo(2);
        assertThat(outcome.err()).contains(advice).doesNotContain("Did you mean");
    }
}
