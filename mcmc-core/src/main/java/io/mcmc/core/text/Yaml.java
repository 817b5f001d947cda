package io.mcmc.core.text;

import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import java.io.IOException;

/** YAML, apart from {@link Json} so that its classes are loaded only when it is used. */
public final class Yaml {
    private Yaml() {}

    /** Reads a document that is one mapping. */
    public static Fields read(byte[] document) throws IOException {
        return Json.read(new YAMLFactory().createParser(document));
    }
}
