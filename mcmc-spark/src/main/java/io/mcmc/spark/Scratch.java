package io.mcmc.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.file.PathUtils;
import org.apache.spark.SparkFiles;

/** A temporary folder among the Spark application's own files. */
record Scratch(Path folder) implements AutoCloseable {
    static Scratch create() throws IOException {
        return new Scratch(
                Files.createTempDirectory(Path.of(SparkFiles.getRootDirectory()).toAbsolutePath(), "mcmc"));
    }

    @Override
    public void close() throws IOException {
        PathUtils.deleteDirectory(folder);
    }
}
