package io.mcmc.core.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.mcmc.api.Draws;
import io.mcmc.api.InputException;
import io.mcmc.api.Quantity;
import io.mcmc.api.Workers;
import io.mcmc.core.Mcmc;
import io.mcmc.core.draws.Export;
import io.mcmc.diagnostics.Convergence;
import io.mcmc.math.random.RandomStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DrawFilesTest {
    private static final String STAN = """
            # method = sample (Default)
            #     save_warmup = true
            #     algorithm = hmc (Default)
            lp__,accept_stat__,divergent__,theta.1.2
            -9,0.1,1,99
            """;

    private Path folder = Path.of("");

    @BeforeEach
    void useFolder(@TempDir Path temporary) {
        folder = temporary;
    }

    private Path file(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    private static Sample read(Path... files) {
        return DrawFiles.read(List.of(files), Workers.SERIAL);
    }

    private static void assertRefused(String message, Path... files) {
        assertThatThrownBy(() -> read(files)).isInstanceOf(InputException.class).hasMessageContaining(message);
    }

    @Test
    void tidyChainsMayBeInterleavedUnequalAndInfinite() throws IOException {
        Draws draws = read(file(
                        "d.csv", ".chain,.iteration,.draw,\"b[1,2]\",x\n2,1,1,1,NA\n1,1,2,2,-Inf\n2,2,3,3,0.5\n"))
                .draws();
        assertThat(draws.quantities()).extracting(Quantity::name).containsExactly("b[1,2]", "x");
        assertThat(draws.values(0)).isDeepEqualTo(new double[][] {{2}, {1, 3}});
        assertThat(Arrays.deepToString(draws.values(1))).isEqualTo("[[-Infinity], [NaN, 0.5]]");
    }

    @Test
    void cmdStanLosesItsWarmUpAndKeepsItsSamplersFigures() throws IOException {
        String text = STAN + "# Adaptation terminated\n# 0.5, 2\n-1,0.8,0,1\n-2,1,1,inf\n# \n#  Elapsed Time: 1 s\n";
        file("out_1.csv", text);
        file("out_2.csv", text.replace("\n", "\r\n"));
        Sample sample = read(folder);
        assertThat(sample.draws().quantities()).extracting(Quantity::name).containsExactly("lp__", "theta[1,2]");
        assertThat(sample.draws().values(0)).isDeepEqualTo(new double[][] {{-1, -2}, {-1, -2}});
        assertThat(sample.statistics().get(1)).isEqualTo(Map.of("acceptance", 0.9, "divergences", 1.0));
    }

    @Test
    void codaFindsItsOtherFilesAndReadsOurExport() {
        Draws draws = Draws.of(List.of(Quantity.real("a \"b\""), Quantity.real("c")), new double[][][] {
            {{1, 2}, {3, 4}}, {{0.1, 1e-300}, {7, 8}}
        });
        Export.coda(draws, folder, false, Workers.SERIAL);
        Draws read = read(folder).draws();
        assertThat(read.quantities()).isEqualTo(draws.quantities());
        assertThat(read.values(1)).isDeepEqualTo(draws.values(1));
        assertThat(read(folder.resolve("CODAchain2.txt")).draws().values(0)).isDeepEqualTo(new double[][] {{3, 4}});
    }

    @Test
    void refusesWhatIsNoChainByName() throws IOException {
        assertRefused("ends during the warm-up", file("early.csv", STAN));
        assertRefused("'optimize'", file("mode.csv", "# method = optimize\nlp__,a\n1,2\n"));
        assertRefused("'oak' in column 'tree'", file("data.csv", "x,tree\n1,oak\n2,ash\n"));
        assertRefused("weighted", file("weights.csv", "x,.log_weight\n1,2\n"));
        assertRefused("has 'x' but", file("x.csv", "x,z\n1,2\n"), file("y.csv", "y,z\n1,2\n"));
        file("CODAchain1.txt", "1 0.5\n2 0.7\n");
        assertRefused("cut short", file("CODAindex.txt", "a 1 3\n"));
    }

    @Test
    void aChainGivenTwiceFailsTheVerdict() throws IOException {
        RandomGenerator random = RandomStream.of(1, 0);
        Path chain = file(
                "c.csv",
                "x\n"
                        + DoubleStream.generate(random::nextGaussian)
                                .limit(2000)
                                .mapToObj(x -> x + "\n")
                                .collect(Collectors.joining()));
        assertThat(Mcmc.create().source(chain).convergence().converged()).isTrue();
        Convergence twice = Mcmc.create().source(List.of(chain, chain)).convergence();
        assertThat(twice.converged()).isFalse();
        assertThat(twice.findings().get(0).message()).contains("duplicates");
    }

    @Test
    void drawsAreOrderedByTheirIterationHoweverItIsSpelt() throws IOException {
        for (String header :
                List.of(".chain,.iteration", "chain,draw", "chain__,iter__", "Chain,Iteration", ".chain,.draw")) {
            Draws draws = read(file("d.csv", header + ",mu\n1.0,30,3\n2.0,20,5\n1.0,10,1\n2.0,10,4\n1.0,20,2\n"))
                    .draws();
            assertThat(draws.quantities()).extracting(Quantity::name).containsExactly("mu");
            assertThat(draws.values(0)).as(header).isDeepEqualTo(new double[][] {{1, 2, 3}, {4, 5}});
        }
    }

    @Test
    void rowLabelsAndTheSamplersColumnsAreNoQuantities() throws IOException {
        Sample sample = read(
                file(
                        "az.csv",
                        ",chain,draw,\"('posterior', 'b[0]', 0)\",\"('sample_stats', 'diverging')\"\n0,0,0,1.5,False\n1,0,1,2.5,True\n"));
        assertThat(sample.draws().quantities()).extracting(Quantity::name).containsExactly("b[0]");
        assertThat(sample.statistics()).containsExactly(Map.of("divergences", 1.0));
    }

    @Test
    void longFormIsRead() throws IOException {
        String text =
                "Iteration,Chain,Parameter,value\n2,1,b,2\n1,1,b,1\n1,1,a,3\n2,1,a,4\n1,2,a,7\n2,2,a,8\n1,2,b,5\n2,2,b,6\n";
        Draws draws = read(file("long.csv", text)).draws();
        assertThat(draws.quantities()).extracting(Quantity::name).containsExactly("b", "a");
        assertThat(draws.values(0)).isDeepEqualTo(new double[][] {{1, 2}, {5, 6}});
        assertRefused("other iterations", file("short.csv", text.replace("2,2,b,6\n", "")));
        assertRefused("a column for each quantity", file("index.csv", ".chain,.iteration,j,b\n1,1,1,3\n1,1,2,4\n"));
    }

    @Test
    void gapsAndCutLinesAreRefused() throws IOException {
        assertRefused("jump from 2 to 5", file("gap.csv", ".iteration,x\n1,1\n2,2\n5,3\n"));
        assertRefused("no line end", file("cut.csv", "x,y\n1,0.25\n2,0."));
        Path index = file("CODAindex.txt", "a 1 3\n");
        file("CODAchain1.txt", "1 0.5\n2 0.7\n3 0.");
        assertRefused("no line end", index);
        file("CODAchain1.txt", "1 0.5\n2 0.7\n9 0.1\n");
        assertRefused("jump from 2 to 9", index);
    }

    @Test
    void codaFilesAreFoundUnderEveryProgramsNames() throws IOException {
        file("jagschain0.txt", "1 99\n");
        file("jagsindex0.txt", "pD 1 1\n");
        for (String[] names : new String[][] {
            {"jagsindex.txt", "jagschain#.txt"}, {"codaIndex.txt", "coda#.txt"}, {"W index.txt", "W for chain #.txt"}
        }) {
            Path chain = file(names[1].replace("#", "1"), "1 0.5\n");
            file(names[1].replace("#", "2"), "1 0.7\n");
            assertThat(read(file(names[0], "a 1 1\n")).draws().values(0)).isDeepEqualTo(new double[][] {{0.5}, {0.7}});
            assertThat(read(chain).draws().chains()).isEqualTo(1);
        }
    }

    @Test
    void cmdStansGeneratedQuantitiesAndDepthsAreRead() throws IOException {
        Path generated = file("gq.csv", "# method = generate_quantities\nlog_lik.1,log_lik.2\n-1,-2\n-3,-4\n");
        assertThat(read(generated).draws().quantities())
                .extracting(Quantity::name)
                .containsExactly("log_lik[1]", "log_lik[2]");

        Path deep =
                file("deep.csv", "# num_samples = 4\n#   max_depth = 6\nlp__,treedepth__,a\n-1,6,1\n-2,5,2\n-3,6,3\n");
        assertThat(Mcmc.create().source(deep).convergence().findings().toString())
                .contains("largest tree depth", "3 of its 4 draws");
    }

    @Test
    void chainsThatNeverMoveDoNotPass() throws IOException {
        RandomGenerator random = RandomStream.of(2, 0);
        for (int still = 0; still <= 4; still++) {
            for (int apart = 0; apart <= 1; apart++) {
                StringBuilder text = new StringBuilder(".chain,one,x\n");
                for (int i = 0; i < 4000; i++) {
                    int chain = i / 1000;
                    text.append(chain + ",1," + (chain < still ? apart * chain : random.nextGaussian()) + "\n");
                }
                assertThat(Mcmc.create()
                                .source(file("c.csv", text.toString()))
                                .convergence()
                                .converged())
                        .isEqualTo(still == 0);
            }
        }
    }
}
