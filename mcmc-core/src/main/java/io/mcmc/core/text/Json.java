package io.mcmc.core.text;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON as trees of maps and lists. It uses only Jackson's streaming half, which starts several times faster. */
public final class Json {
    private static final JsonFactory FACTORY = new JsonFactory();

    private Json() {}

    /** Writes maps, iterables, strings, booleans and numbers. Numbers that are not finite become null. */
    public static String write(Object tree) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = FACTORY.createGenerator(text)) {
            json.setPrettyPrinter(new DefaultPrettyPrinter(
                    Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER)));
            write(json, tree);
        } catch (IOException impossibleInMemory) {
            throw new UncheckedIOException(impossibleInMemory);
        }
        return Printable.json(text + "\n");
    }

    /** An object with the given keys and values, which alternate, in their order. More may be put into it. */
    public static Map<String, Object> object(Object... keysAndValues) {
        Map<String, Object> object = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            object.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return object;
    }

    /** Reads a document that is one object. */
    public static Fields read(byte[] document) throws IOException {
        return read(FACTORY.createParser(document));
    }

    static Fields read(JsonParser parser) throws IOException {
        try (parser) {
            parser.enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION);
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw new JsonParseException(parser, "Expected names with their values");
            }
            Fields fields = object(parser);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "Expected the end of the file");
            }
            return fields;
        }
    }

    private static Fields object(JsonParser parser) throws IOException {
        Map<String, List<Object>> fields = new LinkedHashMap<>();
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            List<Object> values = new ArrayList<>();
            fields.put(parser.currentName(), values);
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    values.add(value(parser));
                }
            } else {
                values.add(value(parser));
            }
        }
        return new Fields(fields);
    }

    private static Object value(JsonParser parser) throws IOException {
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            return object(parser);
        }
        if (parser.hasToken(JsonToken.START_ARRAY) || parser.hasToken(JsonToken.VALUE_NULL)) {
            throw new JsonParseException(parser, "Expected text or a number");
        }
        return parser.getText();
    }

    private static void write(JsonGenerator json, @Nullable Object value) throws IOException {
        if (value instanceof Map<?, ?> object) {
            json.writeStartObject();
            for (Map.Entry<?, ?> field : object.entrySet()) {
                json.writeFieldName(field.getKey().toString());
                write(json, field.getValue());
            }
            json.writeEndObject();
        } else if (value instanceof Iterable<?> array) {
            json.writeStartArray();
            for (Object element : array) {
                write(json, element);
            }
            json.writeEndArray();
        } else if (value instanceof Number number && !Double.isFinite(number.doubleValue())) {
            json.writeNull();
        } else {
            json.writeObject(value);
        }
    }
}
