package io.mcmc.models.popdyn.survival;

import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * The parameters of survival or of capture, which lie together among a model's, by group and then by interval.
 *
 * @param firstOccasion the number by which users know that of interval 0
 * @param first the position of the first parameter
 */
record Rate(
        String name,
        boolean byGroup,
        boolean byTime,
        List<String> groups,
        int intervals,
        int firstOccasion,
        int first) {
    static final List<String> FORMS = List.of("constant", "time", "group", "group*time");

    static Rate of(String name, String form, Histories histories, int firstOccasion, int first) {
        return new Rate(
                name,
                usesGroups(form),
                form.endsWith("time"),
                histories.groupNames(),
                histories.intervals(),
                firstOccasion,
                first);
    }

    static boolean usesGroups(String form) {
        return form.startsWith("group");
    }

    int groupCount() {
        return byGroup ? groups.size() : 1;
    }

    int timeCount() {
        return byTime ? intervals : 1;
    }

    int size() {
        return groupCount() * timeCount();
    }

    int position(int group, int interval) {
        return first + (byGroup ? group : 0) * timeCount() + (byTime ? interval : 0);
    }

    /** A group's position for each interval. */
    int[] positions(int group) {
        return IntStream.range(0, intervals).map(t -> position(group, t)).toArray();
    }

    String label(int group, int interval) {
        StringJoiner label = new StringJoiner(",", name + "[", "]").setEmptyValue(name);
        if (byGroup) {
            label.add(groups.get(group));
        }
        if (byTime) {
            label.add(String.valueOf(firstOccasion + interval));
        }
        return label.toString();
    }

    List<String> labels() {
        return IntStream.range(0, size())
                .mapToObj(i -> label(i / timeCount(), i % timeCount()))
                .toList();
    }
}
