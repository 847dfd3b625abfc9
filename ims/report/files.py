"""A report as the files that are published together."""

from ims.report.html import drawings, to_html
from ims.report.markdown import to_markdown
from ims.report.model import Report


def report_files(report: Report, stem: str = "report") -> dict[str, str]:
    """File name → content: the page, the Markdown, and the SVG files that the Markdown refers to."""
    drawn = drawings(report)
    return {f"{stem}.html": to_html(report, drawn), f"{stem}.md": to_markdown(report), **drawn}
