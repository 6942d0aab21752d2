package dev.idsig.bench.report;

import static dev.idsig.bench.report.Measurements.SIZE;

import dev.idsig.bench.Fault;
import dev.idsig.bench.Workload;
import dev.idsig.bench.report.Lab.Reading;
import dev.idsig.bench.report.Measurements.Flood;
import java.awt.Color;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.knowm.xchart.VectorGraphicsEncoder;
import org.knowm.xchart.VectorGraphicsEncoder.VectorGraphicsFormat;
import org.knowm.xchart.XYChart;
import org.knowm.xchart.XYChartBuilder;
import org.knowm.xchart.style.Styler.LegendPosition;
import org.knowm.xchart.style.lines.SeriesLines;
import org.knowm.xchart.style.markers.SeriesMarkers;

/** The report's plots. Both show cost as a share of checking the same signatures one by one. */
record Plots(Measurements m) {
    /** Okabe and Ito's colours, which colour-blind readers can tell apart. */
    private static final Color[] COLOURS = {
        new Color(0x0072B2), new Color(0xE69F00), new Color(0x009E73),
        new Color(0xCC79A7), new Color(0x56B4E9), new Color(0xD55E00)
    };

    void bySize(Path file) throws IOException {
        XYChart chart = chart("Cost against batch size (cold, all valid)", "signatures in the batch");
        chart.getStyler().setXAxisLogarithmic(true).setLegendPosition(LegendPosition.InsideSW);
        List<Integer> sizes = m.batchSizes();
        for (Workload workload : Workload.values()) {
            chart.addSeries(
                    workload.title,
                    sizes,
                    sizes.stream().map(size -> m.cold(workload, size).ratio()).toList());
        }
        save(chart, 1, SIZE, file);
    }

    void byForgeries(Path file) throws IOException {
        XYChart chart = chart("Cost of naming the forgeries among 1,024 signatures", "forged, %");
        chart.getStyler().setLegendPosition(LegendPosition.InsideSE);
        for (Workload workload : Workload.values()) {
            List<Integer> counts = m.forged(workload);
            chart.addSeries(
                    workload.title,
                    counts.stream().map(bad -> 100.0 * bad / SIZE).toList(),
                    counts.stream()
                            .map(bad -> bad == 0
                                    ? m.cold(workload, SIZE)
                                    : m.glance(new Flood(workload, SIZE, bad, Fault.FORGED)))
                            .map(Reading::ratio)
                            .toList());
        }
        save(chart, 0, 100, file);
    }

    private static XYChart chart(String title, String xAxis) {
        XYChart chart = new XYChartBuilder()
                .width(760)
                .height(440)
                .title(title)
                .xAxisTitle(xAxis)
                .yAxisTitle("time, where single checks take 1")
                .build();
        chart.getStyler().setYAxisMin(0.0).setXAxisDecimalPattern("#,###").setYAxisDecimalPattern("0.0");
        chart.getStyler().setChartBackgroundColor(Color.WHITE).setSeriesColors(COLOURS);
        return chart;
    }

    private static void save(XYChart chart, int from, int to, Path file) throws IOException {
        chart.addSeries("single checks", List.of(from, to), List.of(1, 1))
                .setMarker(SeriesMarkers.NONE)
                .setLineStyle(SeriesLines.DASH_DASH)
                .setLineColor(Color.DARK_GRAY);
        VectorGraphicsEncoder.saveVectorGraphic(chart, file.toString(), VectorGraphicsFormat.SVG);
    }
}
