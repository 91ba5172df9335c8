"""The chart in docs/performance.md."""

from pathlib import Path

from reportlab.graphics import renderSVG
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.legends import Legend
from reportlab.graphics.shapes import Drawing, Rect, String
from reportlab.lib.colors import HexColor, white

_COLOURS = [HexColor(code) for code in ("#1454c4", "#8cb4f0", "#505868", "#d87000", "#b0b0b0")]
_FONT = "Helvetica"


def draw_chart(times: dict[str, dict[str, float]], baseline: str, path: Path) -> None:
    """`times` is by set, then by solver. Each bar is a speed, as a multiple of the baseline's."""
    solvers = list(next(iter(times.values())))
    bars = VerticalBarChart()
    bars.x, bars.y, bars.width, bars.height = 40, 28, 660, 220
    bars.data = [[row[baseline] / row[solver] for row in times.values()] for solver in solvers]
    bars.categoryAxis.categoryNames = list(times)
    bars.valueAxis.valueMin = 0
    bars.barLabelFormat, bars.barLabels.nudge, bars.bars.strokeColor = "%.1f", 7, None
    legend = Legend()
    legend.x, legend.y, legend.alignment, legend.columnMaximum = 560, 250, "right", len(solvers)
    legend.colorNamePairs = list(zip(_COLOURS, solvers, strict=False))
    for index, colour in enumerate(_COLOURS):
        bars.bars[index].fillColor = colour
    for labels in (bars.barLabels, bars.categoryAxis.labels, bars.valueAxis.labels, legend):
        labels.fontName = _FONT
    title = f"Speed on one thread, as a multiple of {baseline}'s; higher is faster"
    drawing = Drawing(720, 290)
    paper = Rect(0, 0, 720, 290)
    paper.fillColor = paper.strokeColor = white
    drawing.add(paper)
    drawing.add(String(40, 268, title, fontName=_FONT, fontSize=14))
    drawing.add(bars)
    drawing.add(legend)
    renderSVG.drawToFile(drawing, str(path))
