package io.mcmc.diagnostics.drawing;

import de.erichseifert.vectorgraphics2d.Processor;
import de.erichseifert.vectorgraphics2d.VectorGraphics2D;
import de.erichseifert.vectorgraphics2d.pdf.PDFProcessor;
import de.erichseifert.vectorgraphics2d.svg.SVGProcessor;
import de.erichseifert.vectorgraphics2d.util.PageSize;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import javax.imageio.ImageIO;
import javax.imageio.stream.ImageOutputStream;
import javax.imageio.stream.MemoryCacheImageOutputStream;

/** Paints a sheet into the bytes of a file. */
final class Encoder {
    private static final int PIXELS_PER_UNIT = 2;

    /** Makes the widest figures about as wide as a printed page. */
    private static final double MILLIMETRES_PER_UNIT = 0.2;

    private Encoder() {}

    static byte[] encode(Sheet sheet, PictureFormat format) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            switch (format) {
                case PNG -> writePixels(sheet, bytes);
                case SVG -> writeVectors(sheet, new SVGProcessor(), 1, bytes);
                case PDF -> writeVectors(sheet, new PDFProcessor(true), MILLIMETRES_PER_UNIT, bytes);
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return bytes.toByteArray();
    }

    private static void writePixels(Sheet sheet, OutputStream out) throws IOException {
        BufferedImage image = new BufferedImage(
                PIXELS_PER_UNIT * sheet.width(), PIXELS_PER_UNIT * sheet.height(), BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.setRenderingHint(RenderingHints.KEY_STROKE_CONTROL, RenderingHints.VALUE_STROKE_PURE);
        graphics.scale(PIXELS_PER_UNIT, PIXELS_PER_UNIT);
        sheet.paint(graphics);
        graphics.dispose();
        try (ImageOutputStream stream = new MemoryCacheImageOutputStream(out)) {
            ImageIO.write(image, "png", stream);
        }
    }

    private static void writeVectors(Sheet sheet, Processor processor, double scale, OutputStream out)
            throws IOException {
        VectorGraphics2D graphics = new VectorGraphics2D();
        graphics.scale(scale, scale);
        sheet.paint(graphics);
        PageSize page = new PageSize(scale * sheet.width(), scale * sheet.height());
        processor.getDocument(graphics.getCommands(), page).writeTo(out);
    }
}
