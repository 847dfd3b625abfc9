"""Our figures beside those of §8.2."""

from ims.report import Block, Cell, Note, Table
from ims.report.wording import spanned
from sls.experiment.phases import Phases

STAND_INS = (
    "The text and the grammar are stand-ins: the bundled ones are model-written, and the bundled diagrams "
    "model-labelled. The 1965 grammar and matrices are lost, so the paper's figures stand here for "
    "comparison and were never targets. The probable original text is printed in L. W. Tosh, “Data "
    "Preparation for Syntactic Translation” (ACL Anthology C65-1027), Appendix B: the English of the first "
    "six paragraphs of Hans Schaefer's 1959 essay on consciousness."
)
ROWS = (
    ("classes", "Classes found", "129", "Another grammar has other classes, and another text shows others."),
    (
        "dropped",
        "Deleted as unique",
        "45",
        "The less text, the fewer strings have two classes.",
    ),
    ("kept", "Classes kept", "84", "The difference of the two rows above."),
    (
        "entries",
        "Non-zero connections",
        "1,012",
        "One broad class connects all the classes that it takes in.",
    ),
    ("entries_off_diagonal", "… off the diagonal", None, "The paper may or may not count the diagonal."),
    (
        "density",
        "Density",
        "14.3%",
        "Over all cells, as 1,012 / 84² is. Unary rules govern it, so a like figure confirms nothing.",
    ),
    ("density_off_diagonal", "… off the diagonal", None, None),
    ("maximum", "Greatest connection", "3.33283", "It grows with the number of classes that one takes in."),
    ("maximum_off_diagonal", "… off the diagonal", None, None),
    (
        "gr_clumps",
        "GR-clumps",
        "44",
        "Each pivot gives at most one. Our pivot method is a reading.",
    ),
    ("orders", "… in other scan orders", None, "The paper gives no scan order."),
    ("sizes", "Sizes of K-clumps", "2–14", "The fewer the GR-clumps, the coarser the sets that they cut."),
    ("several", "… without single classes", None, "The paper may have left those out."),
    ("in_no_clump", "Classes in no GR-clump", None, "The paper's K-clumps took in all 84."),
)


def comparison(found: Phases, reasons: bool = True) -> list[Block]:
    """The warning, and the table that it must stand above."""
    ours = cells(found)
    rows = [[label, paper, ours[key], *[why] * reasons] for key, label, paper, why in ROWS]
    return [
        Note(STAND_INS),
        Table(["Figure", "1965", "Here", *["Why they can differ"] * reasons], rows, digits=5),
    ]


def cells(found: Phases) -> dict[str, Cell]:
    """Our figure for each row."""
    sizes = [len(clump) for clump in found.k_clumps]
    return {
        **{
            key: f"{value:.1%}" if key.startswith("density") else value
            for key, value in found.figures.items()
        },
        "orders": spanned(found.other_orders),
        "sizes": spanned(sizes),
        "several": spanned([size for size in sizes if size > 1]),
    }
