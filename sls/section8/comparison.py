"""Our figures beside those of §8.2."""

from ims.report import Block, Cell, Note, Table
from sls.section8.phases import Phases

STAND_INS = (
    "The text and the grammar are stand-ins. The 1965 grammar and matrices are lost, so the paper's figures "
    "stand here for comparison and were never targets. The probable original text is printed in L. W. Tosh, "
    "“Data Preparation for Syntactic Translation” (ACL Anthology C65-1027), Appendix B: the English of the "
    "first six paragraphs of Hans Schaefer's 1959 essay on consciousness."
)


def comparison(found: Phases, reasons: bool = True) -> list[Block]:
    """The warning, and the table that it must stand above."""
    ours = found.figures
    sizes = [len(clump) for clump in found.k_clumps]
    several = [size for size in sizes if size > 1]
    rows: list[list[Cell]] = [
        [
            "Classes found",
            "129",
            ours["classes"],
            "Another grammar has other classes, and another text shows others.",
        ],
        [
            "Deleted, as coinciding with none",
            "45",
            ours["dropped"],
            "A class coincides with any class that a one-place rule puts above it, or that shares a word "
            "with it. How many escape both depends on the style of the grammar.",
        ],
        ["Classes kept", "84", ours["kept"], "The difference of the two rows above."],
        [
            "Non-zero connections",
            "1,012",
            ours["entries"],
            "Two classes connect if any class coincides with both, so a few broad classes link many pairs.",
        ],
        [
            "… off the diagonal",
            None,
            ours["entries_off_diagonal"],
            "The paper may or may not count the diagonal.",
        ],
        [
            "Density",
            "14.3%",
            f"{ours['density']:.1%}",
            "Over all cells, as 1,012 / 84² shows the paper's to be.",
        ],
        ["… off the diagonal", None, f"{ours['density_off_diagonal']:.1%}", None],
        [
            "Greatest connection",
            "3.33283",
            f"{ours['maximum']:.5f}",
            "It is at most a row sum of N, which grows with the number of classes that one class takes in.",
        ],
        ["… off the diagonal", None, f"{ours['maximum_off_diagonal']:.5f}", None],
        [
            "GR-clumps",
            "44",
            ours["gr_clumps"],
            "The denser the matrix, the more pivots end in one clump or in the universe. The paper names its "
            "pivot method without describing it, so ours is a reading.",
        ],
        ["… in other scan orders", None, _range(found.other_orders), "The paper gives no scan order."],
        [
            "Sizes of K-clumps",
            "2–14",
            _range(sizes),
            "The fewer the GR-clumps, the coarser the sets that they cut.",
        ],
        ["… of two or more classes", None, _range(several), "The paper may have left single classes out."],
        ["Classes in no GR-clump", None, ours["in_no_clump"], "The paper's K-clumps took in all 84."],
    ]
    columns = ["Figure", "1965", "Here", "Why they can differ"][: 3 + reasons]
    return [Note(STAND_INS), Table(columns, [row[: len(columns)] for row in rows])]


def _range(values: list[int]) -> str | None:
    return "–".join(map(str, sorted({min(values), max(values)}))) if values else None
