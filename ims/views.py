"""The views that users query. They show names, and are plain SQL that SQLite and PostgreSQL both take.

They hold no data, so they are made afresh after every migration.
"""

_STEP = "s.run, r.level, s.cycle"
_OF_RUN = "JOIN ims_run r ON r.id = s.run AND s.draft IS NULL"
_DRAFTED = "SELECT t.version FROM ims_tally t JOIN ims_step d ON d.id = t.step WHERE d.draft IS NOT NULL"


def _figure(name: str) -> str:
    return f"(SELECT value FROM ims_figure f WHERE f.step = s.id AND f.name = '{name}') AS {name}"


def _example(number: int, name: str) -> str:
    return (
        f"(SELECT text FROM ims_example e WHERE e.step = s.id AND e.position = c.example{number}) AS {name}"
    )


def _cells(columns: str, condition: str) -> str:
    """Statistics under the names of their row (a) and column (b), with the normalising factor of §7.1."""
    return f"""
        SELECT {_STEP}, t.period, t.version, {columns}, c.count,
               1000.0 * c.count / NULLIF(t.words, 0) AS per_1000_words,
               {_example(1, "example")}, {_example(2, "example2")}, {_example(3, "example3")}
        FROM ims_tally t JOIN ims_step s ON s.id = t.step {_OF_RUN}
        JOIN ims_cell c ON c.tally = t.id
        JOIN ims_heading a ON a.tally = t.id AND a.side = 0 AND a.position = c.first
        JOIN ims_heading b ON b.tally = t.id AND b.side = 1 AND b.position = c.second
        WHERE {condition}"""


def _relation(name: str, columns: str) -> str:
    return _cells(columns, f"t.relation = '{name}' AND s.cause = 'cycle'")


def _named(number: str, version: str) -> str:
    """The name of the class, or the spelling of the rule, that a descent numbers."""
    return f"""CASE d.kind
        WHEN 'class' THEN (SELECT name FROM ims_class WHERE version = {version} AND numeral = {number})
        ELSE (SELECT rtrim(class || ' -> ' || right_side) FROM ims_rule
              WHERE version = {version} AND number = {number})
        END"""


_PAIR = "a.name AS first, b.name AS second"
_ANY = (
    f"t.relation, {_PAIR}, t.first_kind, t.second_kind, a.rule AS first_rule, b.rule AS second_rule, a.class"
)

VIEWS = {
    "runs": """
        SELECT r.id AS run, r.command, r.level, r.method, r.name, CAST(r.finished AS INTEGER) AS finished,
               (SELECT COALESCE(MAX(cycle), 0) FROM ims_step s WHERE s.run = r.id AND draft IS NULL)
               AS cycles,
               (SELECT COUNT(*) FROM ims_period p WHERE p.run = r.id) AS periods,
               (SELECT MAX(version) FROM ims_step s WHERE s.run = r.id) AS version,
               r.time, r.settings
        FROM ims_run r""",
    "periods": """
        SELECT run, number AS period, name, sentences, words, cumulative_sentences, cumulative_words, time
        FROM ims_period""",
    "grammars": f"""
        SELECT {_STEP}, v.id AS version, v.parent, r.name, s.cause, s.restored, s.period, v.start,
               v.classes, v.rules, {_figure("coverage")}, {_figure("bits_per_word")},
               {_figure("entropy")}, {_figure("grammar_bits")}, CAST(s.stable AS INTEGER) AS stable, s.time,
               s.k, s.ending, s.reason, {_figure("shuffled_coverage")}
        FROM ims_version v JOIN ims_step s ON s.version = v.id {_OF_RUN}""",
    "classes": f"""
        SELECT {_STEP}, c.version, c.numeral, c.name, c.origins, c.label,
               CAST(c.learned AS INTEGER) AS learned
        FROM ims_class c JOIN ims_step s ON s.version = c.version {_OF_RUN}""",
    "rules": f"""
        SELECT {_STEP}, u.version, u.number, u.class, u.right_side,
               rtrim(u.class || ' -> ' || u.right_side) AS rule, u.probability, u.given, u.superscripts,
               CASE WHEN u.version NOT IN ({_DRAFTED}) THEN
               COALESCE((SELECT count FROM ims_rule_use WHERE version = u.version AND number = u.number),
                        (SELECT 0.0 FROM ims_rule_use WHERE version = u.version LIMIT 1)) END AS uses
        FROM ims_rule u JOIN ims_step s ON s.version = u.version {_OF_RUN}""",
    "lineage": f"""
        SELECT {_STEP}, d.version, d.kind, d.event, d.number,
               {_named("d.number", "CASE WHEN d.event IN ('deleted', 'merged') THEN v.parent ELSE v.id END")}
               AS name, d.other AS other_number,
               {_named("d.other", "CASE WHEN d.event = 'merged' THEN v.id ELSE v.parent END")} AS other
        FROM ims_descent d JOIN ims_version v ON v.id = d.version
        JOIN ims_step s ON s.version = v.id {_OF_RUN}""",
    "coincidence": _relation("coincidence", _PAIR),
    "concatenation": _relation("concatenation", _PAIR),
    "application": _relation(
        "application",
        "a.class, a.name AS place, a.rule AS place_rule, a.place AS superscript, b.name AS rule, "
        "b.rule AS rule_number",
    ),
    "statistics": _cells(_ANY, "s.cause = 'cycle'"),
    "period_statistics": _cells(_ANY, "s.cause <> 'cycle'"),
    "factors": f"""
        SELECT {_STEP}, t.first_period, t.period, t.version, t.relation, t.sentences, t.words, t.total
        FROM ims_tally t JOIN ims_step s ON s.id = t.step {_OF_RUN}""",
    "figures": f"""
        SELECT {_STEP}, s.period, s.version, f.name, f.value
        FROM ims_figure f JOIN ims_step s ON s.id = f.step {_OF_RUN}""",
    "clumps": f"""
        SELECT {_STEP}, s.period, c.number AS clump, c.relation, c.kind, c.name, c.size, c.members
        FROM ims_clump c JOIN ims_step s ON s.id = c.step {_OF_RUN}""",
    "members": f"""
        SELECT {_STEP}, s.period, c.number AS clump, c.relation, c.kind, c.name, m.name AS member, m.count
        FROM ims_member m JOIN ims_clump c ON c.step = m.step AND c.number = m.clump
        JOIN ims_step s ON s.id = m.step {_OF_RUN}""",
    "connections": f"""
        SELECT {_STEP}, s.period, c.relation, c.first, c.second, c.value AS connection
        FROM ims_connection c JOIN ims_step s ON s.id = c.step {_OF_RUN}""",
    "entropies": f"""
        SELECT {_STEP}, s.period, e.class, e.value AS entropy
        FROM ims_entropy e JOIN ims_step s ON s.id = e.step {_OF_RUN}""",
    "operations": f"""
        SELECT {_STEP}, s.period, o.name AS operation, o.account
        FROM ims_operation o JOIN ims_step s ON s.id = o.step {_OF_RUN}""",
    "requests": f"""
        SELECT {_STEP}, s.period, s.version, c.id AS request, c.operation, c.key, c.summary,
               CAST(c.kept AS INTEGER) AS kept, c.gain, c.reason, c.clump, c.example, c.examples, c.requests,
               c.batch, c.source
        FROM ims_change c JOIN ims_step s ON s.id = c.step {_OF_RUN}""",
    "sentences": """
        SELECT p.run, p.number AS period, n.position + 1 AS sentence, n.line, n.text
        FROM ims_period p JOIN ims_sentence n ON n.text_id = p.text_id""",
    "guides": """
        SELECT g.run, g.kind, n.line, n.text, n.detail
        FROM ims_guide g JOIN ims_sentence n ON n.text_id = g.text_id""",
    "outcomes": "SELECT run, position + 1 AS sentence, line, text, status, parses, bits FROM ims_outcome",
    "offers": """
        SELECT run, position + 1 AS offer, gap, sentences, key, gain, tree_before, tree_after
        FROM ims_offer""",
    "files": """
        SELECT s.run, f.version, f.name, f.format, f.digest AS sha256, c.bytes
        FROM ims_file f JOIN ims_content c ON c.digest = f.digest JOIN ims_step s ON s.version = f.version""",
    "vetoes": "SELECT key, time FROM ims_veto",
}
