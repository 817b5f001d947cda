package io.mcmc.diagnostics.drawing;

import io.mcmc.api.Figure;
import io.mcmc.api.Layer;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A whole figure laid out: its title, one legend, and the panels in a grid with their boxes aligned. */
final class Sheet {
    private static final int MARGIN = 10;
    private static final int TITLE_ROOM = 36;
    private static final int LEGEND_ROW = 20;
    private static final int KEY_WIDTH = 22;
    private static final int NAME_ROW = 19;
    private static final int MOST_NAME_ROWS = 60;

    private final Figure figure;
    private final int columns;
    private final int panelWidth;
    private final int panelHeight;
    private final List<Key> keys = new ArrayList<>();

    /** An entry of the legend, and where it starts. */
    private record Key(Layer layer, String label, double x, int row) {}

    Sheet(Figure figure) {
        this.figure = figure;
        columns = Math.min(figure.columns(), figure.panels().size());
        panelWidth = columns == 1 ? 680 : Math.max(220, 880 / columns);
        int names = figure.panels().stream()
                .mapToInt(panel -> panel.y().categories().size())
                .max()
                .orElse(0);
        if (names > 0) {
            panelHeight = 90 + NAME_ROW * Math.min(Math.max(2, names), MOST_NAME_ROWS);
        } else {
            panelHeight = figure.panels().size() == 1 ? 420 : columns > 3 ? 200 : 235;
        }
        placeKeys();
    }

    int width() {
        return 2 * MARGIN + columns * panelWidth;
    }

    int height() {
        return top() + (figure.panels().size() + columns - 1) / columns * panelHeight + MARGIN / 2;
    }

    private int top() {
        return TITLE_ROOM
                + (keys.isEmpty() ? 0 : LEGEND_ROW * (keys.get(keys.size() - 1).row() + 1) + 4);
    }

    private void placeKeys() {
        Map<String, Layer> labelled = new LinkedHashMap<>();
        figure.panels()
                .forEach(panel -> panel.layers()
                        .forEach(layer -> labelled.putIfAbsent(layer.style().label(), layer)));
        labelled.remove("");
        double x = 2 * MARGIN;
        int row = 0;
        for (Layer layer : labelled.values()) {
            String label = Lettering.LABEL.fit(layer.style().label(), width() / 2.0);
            double room = KEY_WIDTH + Lettering.LABEL.width(label) + 24;
            if (x + room > width()) {
                x = 2 * MARGIN;
                row++;
            }
            keys.add(new Key(layer, label, x, row));
            x += room;
        }
    }

    void paint(Graphics2D graphics) {
        graphics.setColor(Color.WHITE);
        graphics.fill(new Rectangle2D.Double(0, 0, width(), height()));
        Lettering.TITLE.draw(
                graphics, Lettering.TITLE.fit(figure.title(), width() - 4 * MARGIN), 2 * MARGIN, TITLE_ROOM / 2.0, 0);
        for (Key key : keys) {
            double middle = TITLE_ROOM + LEGEND_ROW * (key.row() + 0.4);
            Marks.paintKey(graphics, key.layer(), new Rectangle2D.Double(key.x(), middle - 5, KEY_WIDTH, 10));
            Lettering.LABEL.draw(graphics, key.label(), key.x() + KEY_WIDTH + 6, middle, 0);
        }
        List<Frame> frames = figure.panels().stream()
                .map(panel -> new Frame(panel, panelWidth, panelHeight))
                .toList();
        double leftMargin = frames.stream().mapToDouble(Frame::leftMargin).max().orElseThrow();
        for (int i = 0; i < frames.size(); i++) {
            Graphics2D cell = (Graphics2D) graphics.create();
            cell.translate(MARGIN + i % columns * panelWidth, top() + i / columns * panelHeight);
            frames.get(i).paint(cell, leftMargin);
            cell.dispose();
        }
    }
}
