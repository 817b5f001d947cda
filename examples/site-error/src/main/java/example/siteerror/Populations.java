package example.siteerror;

import java.util.List;

/**
 * Some draws of the hyperparameters, with what a grid must know to serve them all.
 *
 * @param wide populations that cover every draw's
 * @param narrow populations as fine as all but the finest draws'
 */
record Populations(List<Population[]> draws, Population[] wide, Population[] narrow) {
    private static final double MOST_WIDE_OVER_NARROW = 8;

    static Populations of(List<Population[]> draws) {
        Population[] wide = new Population[2];
        Population[] narrow = new Population[2];
        for (int part = 0; part < 2; part++) {
            int index = part;
            List<Population> all = draws.stream().map(both -> both[index]).toList();
            double mean = all.stream().mapToDouble(Population::mean).average().orElseThrow();
            double widest = all.stream()
                    .mapToDouble(each -> each.sd() + Math.abs(each.mean() - mean) / 4)
                    .max()
                    .orElseThrow();
            double fine = all.stream().mapToDouble(Population::sd).sorted().toArray()[all.size() / 10];
            wide[part] = new Population(mean, widest);
            narrow[part] = new Population(mean, Math.max(fine, widest / MOST_WIDE_OVER_NARROW));
        }
        return new Populations(draws, wide, narrow);
    }
}
