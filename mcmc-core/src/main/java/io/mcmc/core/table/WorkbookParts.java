package io.mcmc.core.table;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * The XML parts of a workbook's archive. Elements and attributes are known by their local names, so that the strict and
 * the transitional namespaces read alike.
 */
final class WorkbookParts implements Closeable {
    /** How a workbook writes a character that XML cannot hold: {@code _x000D_}. */
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final XMLInputFactory factory = new InputFactoryImpl();
    private final Map<String, ZipArchiveEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final ZipFile archive;

    /** A reference from one part to another. The type is the last word of its address, such as "worksheet". */
    record Link(String id, String type, String part) {}

    WorkbookParts(byte[] file) throws IOException {
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        archive = ZipFile.builder()
                .setSeekableByteChannel(new SeekableInMemoryByteChannel(file))
                .get();
        for (ZipArchiveEntry entry : Collections.list(archive.getEntries())) {
            entries.put(entry.getName().replaceFirst("^/", ""), entry);
        }
    }

    List<String> names() {
        return List.copyOf(entries.keySet());
    }

    /** Unpacks the archive to nowhere, since the sizes that it declares may be false. */
    void refuseIfTooLarge(String source) throws IOException {
        long size = 0;
        for (ZipArchiveEntry entry : entries.values()) {
            try (InputStream part =
                    new LimitedStream(archive.getInputStream(entry), source, Limits.BYTES_IN_MEMORY, size)) {
                size += part.transferTo(OutputStream.nullOutputStream());
            }
        }
    }

    XMLStreamReader open(String part) throws IOException, XMLStreamException {
        ZipArchiveEntry entry = entries.get(part);
        if (entry == null) {
            throw new XMLStreamException("there is no part " + part);
        }
        return factory.createXMLStreamReader(archive.getInputStream(entry));
    }

    /** Those from a part to the parts that exist; the empty name stands for the archive itself. */
    List<Link> links(String part) throws IOException, XMLStreamException, URISyntaxException {
        int slash = part.lastIndexOf('/') + 1;
        String list = part.substring(0, slash) + "_rels/" + part.substring(slash) + ".rels";
        List<Link> links = new ArrayList<>();
        if (!entries.containsKey(list)) {
            return links;
        }
        for (XMLStreamReader xml = open(list); next(xml, ""); ) {
            String type = attribute(xml, "Type");
            String path = new URI(null, null, "/" + part, null)
                    .resolve(new URI(null, null, "./" + attribute(xml, "Target"), null))
                    .getPath();
            String target = (attribute(xml, "Target").startsWith("/") ? attribute(xml, "Target") : path).substring(1);
            if (entries.containsKey(target)) {
                links.add(new Link(attribute(xml, "Id"), type.substring(type.lastIndexOf('/') + 1), target));
            }
        }
        return links;
    }

    static Optional<String> first(List<Link> links, String type) {
        return links.stream()
                .filter(link -> link.type.equals(type))
                .map(Link::part)
                .findFirst();
    }

    /** Moves to the start of the next element, unless the named element or the part ends first. */
    static boolean next(XMLStreamReader xml, String within) throws XMLStreamException {
        while (xml.hasNext()) {
            int event = xml.next();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_ELEMENT && xml.getLocalName().equals(within)) {
                return false;
            }
        }
        return false;
    }

    /** Empty if the element has none of that name. */
    static String attribute(XMLStreamReader xml, String name) {
        for (int i = 0; i < xml.getAttributeCount(); i++) {
            if (xml.getAttributeLocalName(i).equals(name)) {
                return xml.getAttributeValue(i);
            }
        }
        return "";
    }

    /** The runs of the string that starts here, without their phonetic guides. */
    static String string(XMLStreamReader xml) throws XMLStreamException {
        String element = xml.getLocalName();
        StringBuilder text = new StringBuilder();
        boolean guide = false;
        while (next(xml, element)) {
            guide |= xml.getLocalName().equals("rPh");
            if (!guide && xml.getLocalName().equals("t")) {
                text.append(xml.getElementText());
            }
        }
        return unescaped(text.toString());
    }

    static String unescaped(String text) {
        return Words.tidy(
                text.contains("_x")
                        ? ESCAPE.matcher(text)
                                .replaceAll(code -> Matcher.quoteReplacement(
                                        Character.toString(Integer.parseInt(code.group(1), 16))))
                                .replace("\r\n", "\n")
                        : text);
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
