import org.jspecify.annotations.NullMarked;

/** Plugin discovery, tables, formulas, the chain runner and the run store. */
@NullMarked
module io.mcmc.core {
    requires static org.jspecify;
    requires transitive io.mcmc.api;
    requires transitive io.mcmc.diagnostics;
    requires io.mcmc.math;
    requires io.mcmc.sampling;
    requires com.fasterxml.jackson.core;
    requires de.siegmar.fastcsv;
    requires org.apache.commons.compress;
    requires org.dhatim.fastexcel.reader;

    exports io.mcmc.core.table;
}
