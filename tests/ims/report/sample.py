"""A report with every kind of block, in which every string is one that some format would obey (case 21)."""

import numpy as np

from ims import report as r

AWKWARD = ["no", "null", "<b>", "[/a/]", "=1+1", "$x$", "'; --", "_a_", "a|b", "`c`", "&amp;", "日本"]


def awkward_report():
    counts = list(range(1, len(AWKWARD) + 1))
    blocks = [
        *(kind(text) for text in AWKWARD for kind in (r.Heading, r.Paragraph, r.Note, r.Code)),
        r.Items([("see ", r.Mono(text)) for text in AWKWARD]),
        r.Table(["<b>", "code", "n"], [[text, r.Mono(text), 1234.5] for text in AWKWARD], "[/a/]"),
        r.Lines("lines", "<b>", "$x$", "<b>", [r.Series(text, [0, 1], [1.0, 2.0]) for text in AWKWARD]),
        r.Bars("bars", '"><b>', "$x$", "<b>", AWKWARD, counts),
        r.Matrix("matrix", "$x$", AWKWARD, AWKWARD, np.diag(counts), "$x$", [2, 3]),
        r.Dendrogram("tree", "=1+1", r.Branch("", [r.Branch(text) for text in AWKWARD])),
    ]
    return r.Report("</title><b>", blocks, "$x$")
