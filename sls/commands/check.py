"""`sls check`."""

import click

from sls.commands import options
from sls.commands.inputs import find_grammar
from sls.commands.output import show, show_json
from sls.errors import SlsError


@click.command("check", cls=options.Command)
@click.argument("file", metavar="[GRAMMAR]", required=False)
@options.grammar
@options.start
@options.encoding
@click.option("--strict", is_flag=True, help="Exit with status 2 if anything is found.")
@options.as_json
def command(
    file: str | None,
    grammar: str | None,
    start: str | None,
    encoding: str | None,
    strict: bool,
    as_json: bool,
) -> None:
    """Point out the faults of a grammar, each with its line.

    It finds undefined, unreachable and unproductive classes, cycles, repeated rules, rescaled weights,
    comments that are nearly weights, and derivations that may never end.
    """
    from lrs.formats.files import read_source
    from sls.bench.check import check

    if file and grammar:
        raise SlsError("check takes one grammar")
    source = read_source(*find_grammar(file or grammar, encoding))
    checked, findings, ending = check(source, start)
    for line, kind, subject, message in findings:
        if as_json:
            show_json(
                {"file": source.name, "line": line, "kind": kind, "subject": subject, "message": message}
            )
        else:
            show(f"{source.name}:{line}: {kind}: {message}")
    sizes = {"classes": len(checked.classes), "rules": len(checked.rules), "findings": len(findings)}
    if as_json:
        summary = {"start": checked.start, **sizes, "ending_probability": round(ending, 12)}
        show_json({"file": source.name, "kind": "summary", **summary})
    else:
        counts = ", ".join(f"{name} {size:,}" for name, size in sizes.items())
        show(f"{source.name}: start class {checked.start}; {counts}")
    for finding in findings:
        if strict or finding.kind == "join" or (finding.kind == "undefined" and source.format == "lark"):
            raise SlsError(f"{source.name}:{finding.line}: {finding.message}")
