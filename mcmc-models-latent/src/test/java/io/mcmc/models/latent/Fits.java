package io.mcmc.models.latent;

import io.mcmc.api.Options;
import io.mcmc.api.Table;
import io.mcmc.api.Workers;
import io.mcmc.core.Fit;
import io.mcmc.core.Mcmc;
import io.mcmc.core.table.ReadOptions;
import io.mcmc.core.table.TableBuilder;
import io.mcmc.core.table.Tables;
import io.mcmc.math.random.RandomStream;
import java.io.ByteArrayInputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.random.RandomGenerator;

/** Fits written as they are typed. */
public final class Fits {
    private Fits() {}

    /** A table from CSV text whose lines end in semicolons. */
    public static Table table(String text) {
        byte[] bytes = text.replace(';', '\n').getBytes(StandardCharsets.UTF_8);
        ReadOptions usual = ReadOptions.from(Options.of(ReadOptions.OPTIONS, Map.of()));
        return Tables.read(new ByteArrayInputStream(bytes), "data.csv", usual, Workers.SERIAL);
    }

    /** A model's name followed by options, as in {@code irt --id who}. */
    public static Fit of(String command, Table data) {
        String[] parts = command.split(" --", -1);
        Fit fit = Mcmc.create().fit(parts[0]).data(data);
        for (int i = 1; i < parts.length; i++) {
            String[] option = parts[i].split(" ", 2);
            fit = fit.option(option[0], option[1]);
        }
        return fit;
    }

    public static Fit of(String command, String data) {
        return of(command, table(data));
    }

    /** A table with the columns x1, x2 and so on. */
    public static Table wide(double[][] columns) {
        TableBuilder builder = Tables.builder();
        for (int j = 0; j < columns.length; j++) {
            builder.numbers("x" + (j + 1), columns[j]);
        }
        return builder.build();
    }

    /** Answers to columns that load on the first factor or, from the given one on, on the second. */
    public static Table simulated(int subjects, int columns, int firstOfSecond, DoubleUnaryOperator observe) {
        RandomGenerator random = RandomStream.of(5, 0);
        double[][] values = new double[columns][subjects];
        for (int i = 0; i < subjects; i++) {
            double[] scores = {random.nextGaussian(), random.nextGaussian()};
            for (int j = 0; j < columns; j++) {
                values[j][i] = observe.applyAsDouble(1.5 * scores[j < firstOfSecond ? 0 : 1] + random.nextGaussian());
            }
        }
        return wide(values);
    }
}
