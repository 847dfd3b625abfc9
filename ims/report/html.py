"""A report as one HTML page, with no script and nothing to fetch."""

from collections.abc import Mapping

import jinja2
from markupsafe import Markup

from ims.report import model
from ims.report.escaping import visible

_ENVIRONMENT = jinja2.Environment(
    loader=jinja2.PackageLoader("ims.report", "."),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
    undefined=jinja2.StrictUndefined,
)
_ENVIRONMENT.filters.update(spans=model.spans, kind=lambda block: type(block).__name__)
_ENVIRONMENT.tests["mono"] = lambda span: isinstance(span, model.Mono)


def to_html(report: model.Report, drawn: Mapping[str, str] | None = None) -> str:
    """The page. `drawn` is `drawings(report)`, if that is at hand."""
    svgs = drawings(report) if drawn is None else drawn
    inline = {name: Markup(svg[svg.index("<svg") :]) for name, svg in svgs.items()}
    return visible(_ENVIRONMENT.get_template("page.html").render(report=report, drawings=inline))


def drawings(report: model.Report) -> dict[str, str]:
    """The SVG of each figure, by file name."""
    if not report.figures:
        return {}
    from ims.report.figures import to_svg

    drawn = {figure.file_name: to_svg(figure) for figure in report.figures}
    if len(drawn) < len(report.figures):
        raise ValueError("two figures of a report have one name")
    return drawn
