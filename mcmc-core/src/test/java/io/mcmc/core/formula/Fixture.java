package io.mcmc.core.formula;

import io.mcmc.api.Design;
import io.mcmc.core.table.Csv;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A small table with every kind of column, and the notes that designs of it give. */
final class Fixture {
    static final String ROWS = """
            y,x,z,f,g,k,flag
            1,1,2,a,u,10,TRUE
            2,2,3,b,v,9,FALSE
            4,4,5,c,u,10,TRUE
            8,7,7,a,v,9,FALSE
            9,11,11,b,u,2,FALSE
            7,12,13,c,v,2,TRUE
            """;

    final List<String> notes = new ArrayList<>();
    final ModelData data;

    Fixture(String rows, Map<String, String> references) {
        data = new ModelData(Csv.read(rows), references, notes::add);
    }

    static Design design(String formula) {
        return new Fixture(ROWS, Map.of()).data.design(formula);
    }

    static double[] column(Design design, String name) {
        return design.column(design.columnNames().indexOf(name));
    }
}
