package io.mcmc.models.popdyn.surplus;

import io.mcmc.api.Prior;
import io.mcmc.models.popdyn.common.Unknown;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The form of an assessment and its priors. A retrospective peel keeps those of the full fit.
 *
 * @param observationSds by the name of the index; all the same if they are shared
 * @param catchabilities by the name of the index; one that is absent has a flat prior on its log, or is concentrated
 */
record Assumptions(
        Unknown rate,
        Unknown capacity,
        Setting initialDepletion,
        Setting shape,
        Setting processSd,
        Map<String, Unknown> observationSds,
        Map<String, Prior> catchabilities,
        boolean concentrated) {

    /** A parameter that is estimated, or else fixed at a value. */
    record Setting(Optional<Unknown> estimated, double fixed) {
        static Setting of(Unknown unknown) {
            return new Setting(Optional.of(unknown), Double.NaN);
        }

        static Setting at(double value) {
            return new Setting(Optional.empty(), value);
        }

        boolean isFixed() {
            return estimated.isEmpty();
        }

        /** Its value in each of so many draws, given a way to read a quantity's. */
        double[] draws(Function<String, double[]> reader, int count) {
            return estimated
                    .map(unknown -> reader.apply(unknown.name()))
                    .orElseGet(() ->
                            DoubleStream.generate(() -> fixed).limit(count).toArray());
        }
    }

    Unknown observationSd(Fishery.Index index) {
        return Objects.requireNonNull(observationSds.get(index.name()));
    }

    Optional<Prior> catchability(Fishery.Index index) {
        return Optional.ofNullable(catchabilities.get(index.name()));
    }

    /** The parameters that are sampled for these indices, apart from catchabilities and biomasses: r and K first. */
    List<Unknown> unknowns(List<Fishery.Index> indices) {
        Set<Unknown> unknowns = new LinkedHashSet<>(List.of(rate, capacity));
        Stream.of(initialDepletion, shape, processSd).forEach(setting -> setting.estimated.ifPresent(unknowns::add));
        indices.forEach(index -> unknowns.add(observationSd(index)));
        return List.copyOf(unknowns);
    }

    /** The catchabilities that have a prior. */
    List<Unknown> statedCatchabilities(List<Fishery.Index> indices) {
        return indices.stream()
                .flatMap(
                        index -> catchability(index).map(prior -> new Unknown(index.catchability(), prior, 1)).stream())
                .toList();
    }

    /** The curves of some draws, given a way to read a quantity's. */
    Production[] productions(Function<String, double[]> reader) {
        double[] rates = reader.apply(rate.name());
        double[] capacities = reader.apply(capacity.name());
        double[] shapes = shape.draws(reader, rates.length);
        return IntStream.range(0, rates.length)
                .mapToObj(i -> new Production(rates[i], capacities[i], shapes[i]))
                .toArray(Production[]::new);
    }
}
