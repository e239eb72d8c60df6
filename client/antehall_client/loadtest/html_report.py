"""The report as one HTML file, which loads nothing and runs no script."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape

from antehall_client.loadtest import summary
from antehall_client.loadtest.report import Report

_PLOTS = {
    "Moves per second": {"moves": "moves"},
    "Latency, ms": {
        "p50Ms": "reply p50",
        "p99Ms": "reply p99",
        "lastUpdateP99Ms": "last update p99",
    },
    "Games and errors per second": {"games": "games", "errors": "errors"},
    "Generator's own lag, ms": {"lagP99Ms": "p99"},
}
_COLOURS = ("#2f7ed8", "#d9632b", "#2a9d6f")
_LEFT, _RIGHT, _TOP, _BOTTOM = 60, 700, 10, 170
_STYLE = """
:root { color-scheme: light dark; font: 15px/1.5 system-ui, sans-serif }
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.4rem } h2 { font-size: 1rem; margin: 2rem 0 0 }
table { border-collapse: collapse; margin: 1rem 0; width: 100%; font-variant-numeric: tabular-nums }
td, th { padding: .2rem .5rem; border-bottom: 1px solid #8884; text-align: right }
td:first-child, th:first-child { text-align: left }
.warning { border-left: 4px solid #d9632b; background: #d9632b22; padding: .5rem 1rem }
text { fill: currentColor; font-size: 12px } line { stroke: #8884 } rect { fill: #8882 }
polyline { fill: none; stroke-width: 2; stroke-linejoin: round }
"""


def render_html(report: Report) -> str:
    warnings = [*report["warnings"], *report.get("failures", ())]
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width">',
        f"<title>Antehall load test</title><style>{_STYLE}</style>",
        f"<h1>{escape(summary.headline(report))}</h1>",
        *(f'<p class="warning">{escape(warning)}</p>' for warning in warnings),
        _table((), summary.count_rows(report)),
        _table(("Milliseconds", *summary.LEVELS), summary.latency_rows(report)),
        *(_plot(title, series, report) for title, series in _PLOTS.items()),
        "<p>The shaded seconds are the ramp-up.</p>",
        f"<h2>Plan</h2><pre>{escape(json.dumps(report['plan'], indent=2))}</pre></html>",
    ]
    return "\n".join(parts)


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"

    return f"<table>{row('th', header)}{''.join(row('td', cells) for cells in rows)}</table>"


def _plot(title: str, series: Mapping[str, str], report: Report) -> str:
    timeline = report["timeline"]
    length = max(1, len(timeline))
    peak = max((moment[key] for moment in timeline for key in series), default=0) or 1

    def x(second: float) -> float:
        return round(_LEFT + (_RIGHT - _LEFT) * second / length, 1)

    def y(value: float) -> float:
        return round(_BOTTOM - (_BOTTOM - _TOP) * value / peak, 1)

    ramp = x(min(length, report["plan"]["rampUp"])) - _LEFT
    shapes = [f'<rect x="{_LEFT}" y="{_TOP}" width="{ramp}" height="{_BOTTOM - _TOP}"/>']
    for share in (0, 0.5, 1):
        level, second = y(peak * share), length * share
        shapes += [
            f'<line x1="{_LEFT}" x2="{_RIGHT}" y1="{level}" y2="{level}"/>',
            f'<text x="{_LEFT - 6}" y="{level + 4}" text-anchor="end">{peak * share:,.1f}</text>',
            f'<text x="{x(second)}" y="190" text-anchor="middle">{second:g} s</text>',
        ]
    legend = []
    for (key, label), colour in zip(series.items(), _COLOURS, strict=False):
        points = " ".join(f"{x(moment['second'] - 0.5)},{y(moment[key])}" for moment in timeline)
        shapes.append(f'<polyline stroke="{colour}" points="{points}"/>')
        legend.append(f'<span style="color: {colour}">&#9632; {label}</span>')
    return (
        f"<h2>{escape(title)}</h2>{' '.join(legend)}"
        f'<svg viewBox="0 0 730 200" role="img" aria-label="{escape(title)}">'
        f"{''.join(shapes)}</svg>"
    )
