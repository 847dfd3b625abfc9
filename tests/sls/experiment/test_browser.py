"""The HTML report, as Chromium lays it out."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from ims.report import to_html
from tests.ims.report.sample import AWKWARD, awkward_report

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on PATH")

# A report allows no script, so each is loaded in a frame and measured from outside.
PROBE = """
const within = (inner, outer) => inner.left >= outer.left - 2 && inner.right <= outer.right + 2
    && inner.top >= outer.top - 2 && inner.bottom <= outer.bottom + 2;
const measure = frame => {
  const page = frame.contentDocument, all = selector => [...page.querySelectorAll(selector)];
  const box = node => node.getBoundingClientRect();
  return {
    title: page.title,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    fetched: frame.contentWindow.performance.getEntriesByType("resource").length,
    figures: all("figure svg").map(svg => Math.min(box(svg).width, box(svg).height)),
    captions: all("figcaption").map(node => node.innerText),
    clipped: all("svg text").filter(t => !within(box(t), box(t.ownerSVGElement))).map(t => t.textContent),
    lettering: all("svg text").map(node => node.textContent),
    cells: all("td").map(node => node.innerText),
    injected: all("b, script").length,
    lost: all("nav a").filter(link => !page.querySelector(link.getAttribute("href"))).length,
    noteAbove: box(all(".note")[0]).bottom <= box(all("table")[0]).top,
  };
};
onload = () => document.body.textContent = JSON.stringify([...document.body.children].map(measure));
"""


def measured(pages, folder):
    frames = "".join(
        f'<iframe width="{width}" srcdoc="{html.escape(page)}"></iframe>' for page, width in pages
    )
    (folder / "probe.html").write_text(f"<meta charset=utf-8><script>{PROBE}</script>{frames}", "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)  # Chromium does not start as root otherwise.
    command = [
        CHROMIUM,
        *flags,
        f"--user-data-dir={folder}/profile",
        "--dump-dom",
        (folder / "probe.html").as_uri(),
    ]
    dump = subprocess.run(command, capture_output=True, check=True, timeout=120).stdout.decode()
    return json.loads(html.unescape(re.search("<body>(.*)</body>", dump, re.DOTALL)[1]))


def test_reports_in_a_browser(sls, tmp_path):
    sls("experiment")
    report = Path("experiment/report.html").read_text("utf-8")
    desk, phone, awkward = measured(
        [(report, 1100), (report, 360), (to_html(awkward_report()), 1100)], tmp_path
    )
    for page in desk, phone, awkward:
        assert (page["overflow"], page["fetched"], page["injected"], page["lost"]) == (0, 0, 0, 0)
        assert page["clipped"] == []
        assert min(page["figures"]) > 100
        assert page["noteAbove"]
    assert [caption[:7] for caption in desk["captions"][1:5]] == ["Graph 1", "Graph 2", "Graph 3", "The con"]
    assert {"PRNN/SNGLR, PRNN/OBJCTV", "3.33283"} <= set(desk["cells"])
    assert {"SNTNC", "confirm", "-ed"} <= set(desk["lettering"])
    assert awkward["title"] == "</title><b>"
    assert set(AWKWARD) <= set(awkward["cells"]) & set(awkward["lettering"])
