"""`sls propose`."""

from typing import Any

import click

from lrs.trees.brackets import to_brackets
from sls.commands import inputs, options
from sls.commands.gaps import show_gap
from sls.commands.output import say, show_json
from sls.commands.saving import grammar_file, keep_source, text_label
from sls.errors import SlsError


@click.command("propose", cls=options.Command)
@options.grammar
@options.start
@options.text
@click.option("--top", type=click.IntRange(1), default=10, metavar="N", help="How many gaps; 10 by default.")
@click.option("--draw", is_flag=True, help="Draw the trees in the terminal.")
@click.option("--resume", is_flag=True, help="Go by the last run, with its text, brackets and suite.")
@options.text_format
@options.encoding
@options.language
@options.store
@options.config
@options.seed
@options.workers
@options.as_json
def command(**given: Any) -> None:
    """Offer the rules that a text calls for.

    Each gap comes with its rival rules, and an example's tree before and after. Nothing is changed until
    `sls accept`.
    """
    from sls.runs.history import resumable
    from sls.runs.propose import propose

    settings, name, paths = inputs.load_settings(given), given["grammar"], given["text"]
    with inputs.open_store(given["store"]) as store:
        run = resumable(store) if given["resume"] else None
        if not given["resume"]:
            if not name:
                raise SlsError("--grammar is needed, or --resume")
            paths = inputs.text_paths(paths, name)
        file = grammar_file(store, run, name, given["start"], given["encoding"]) if name else None
        language = settings.language or (run.settings.get("language") if run else None)
        texts = {
            text_label(path): inputs.stream_text([path], given["text_format"], given["encoding"], language)
            for path in paths
        }
        found = propose(
            file and file.grammar,
            texts or None,
            settings,
            top=given["top"],
            store=store,
            resume=given["resume"],
            notify=say,
        )
        keep_source(store, file, found.given_version)
    for number, gap in enumerate(found.gaps, 1):
        if given["as_json"]:
            alternatives = [
                {
                    "key": each.key,
                    "gain": each.gain,
                    "before": to_brackets(each.before),
                    "after": to_brackets(each.after),
                }
                for each in gap.alternatives
            ]
            show_json({"sentences": gap.sentences, "alternatives": alternatives})
        else:
            show_gap(gap, f"Gap {number}", given["draw"])
    say(
        f"`sls accept KEY` makes a change in run {found.run}."
        if found.gaps
        else "No absent rule would repay its bits."
    )
