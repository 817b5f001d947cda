package io.mcmc.diagnostics.report;

import io.mcmc.api.Figure;
import io.mcmc.api.Finding;
import io.mcmc.api.Workers;
import io.mcmc.diagnostics.Convergence;
import io.mcmc.diagnostics.drawing.PictureFormat;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** A report: one HTML file that loads nothing, runs no script and shows all that it is given as text. */
public final class Page {
    /** With the limits on rows, this keeps a page under 5 MB. */
    private static final int MOST_PICTURE_CHARACTERS = 3_400_000;
    /** A drawing of more marks than this many bytes hold may be smaller as pixels. */
    private static final int LARGE_DRAWING = 600_000;

    private final String title;
    private final Convergence verdict;
    private final List<Section> sections = new ArrayList<>();

    public Page(String title, Convergence verdict) {
        this.title = title;
        this.verdict = verdict;
    }

    /** Adds a section, which is shown only if something is put into it. */
    public Section section(String heading) {
        Section section = new Section(heading);
        sections.add(section);
        return section;
    }

    public String html(Workers workers) {
        drawFigures(workers);
        List<Section> filled =
                sections.stream().filter(section -> !section.blocks.isEmpty()).toList();
        Map<String, Object> scope = Map.of(
                "title", title,
                "converged", verdict.converged(),
                "headline", verdict.headline(),
                "findings", verdict.findings().stream().map(Section::describe).toList(),
                "sections",
                        IntStream.range(0, filled.size())
                                .mapToObj(i -> Map.of(
                                        "id",
                                        "part-" + (i + 1),
                                        "heading",
                                        filled.get(i).heading,
                                        "blocks",
                                        filled.get(i).blocks))
                                .toList());
        try (Reader template = new java.io.InputStreamReader(
                Objects.requireNonNull(Page.class.getResourceAsStream("page.mustache")), StandardCharsets.UTF_8)) {
            return new com.github.mustachejava.DefaultMustacheFactory()
                    .compile(template, "page")
                    .execute(new StringWriter(), scope)
                    .toString();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    /** An image's address and its pixel density, as {@code srcset} takes them. */
    private static String picture(Figure figure) {
        byte[] vectors = PictureFormat.SVG.draw(figure);
        byte[] pixels = vectors.length > LARGE_DRAWING ? PictureFormat.PNG.draw(figure) : vectors;
        return pixels.length < vectors.length
                ? "data:image/png;base64," + Base64.getEncoder().encodeToString(pixels) + " 2x"
                : "data:image/svg+xml;base64," + Base64.getEncoder().encodeToString(vectors) + " 1x";
    }

    private void drawFigures(Workers workers) {
        List<Section.Slot> slots =
                sections.stream().flatMap(section -> section.slots.stream()).toList();
        String[] pictures = new String[slots.size()];
        workers.forEach(pictures.length, i -> pictures[i] = picture(slots.get(i).figure()));
        int room = MOST_PICTURE_CHARACTERS;
        for (int i = 0; i < pictures.length; i++) {
            Figure figure = slots.get(i).figure();
            if (pictures[i].length() <= room) {
                room -= pictures[i].length();
                slots.get(i).block().put("figure", Map.of("caption", figure.title(), "picture", pictures[i]));
            } else {
                slots.get(i)
                        .block()
                        .put(
                                "finding",
                                Section.describe(new Finding(
                                        Finding.Severity.NOTE,
                                        "To keep this file small, a figure is left out. 'mcmc plot --kind "
                                                + figure.name() + "' draws it.")));
            }
        }
    }
}
