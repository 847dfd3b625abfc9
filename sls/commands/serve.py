"""`sls serve`."""

import sys
import threading
import webbrowser
from typing import Any

import click

from sls.commands import inputs, options
from sls.commands.output import say, show, show_json


@click.command("serve", cls=options.Command)
@options.grammar
@options.text
@click.option("--suite", metavar="FILE", help="The suite. By default, GRAMMAR.suite.")
@click.option("--brackets", metavar="FILE", help="The corrected trees. By default, GRAMMAR.brackets.mrg.")
@click.option("--port", type=click.IntRange(0, 65535), help="By default, 1965 or any that is free.")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@options.start
@options.plain_format
@options.encoding
@options.language
@options.store
@options.config
@options.seed
@options.workers
@options.as_json
def command(**given: Any) -> None:
    """Work on a grammar in the browser.

    The first line of output is the page's address, with its key. Ctrl-C ends it.
    """
    from sls.workbench.server import serve

    name = given["grammar"]
    path, _ = inputs.find_grammar(name)
    has_default = name in inputs.DEFAULT_TEXTS and inputs.is_bundled(name)
    text = inputs.text_paths(given["text"], name) if has_default else given["text"]
    names = ("suite", "brackets", "store", "start", "text_format", "encoding", "port")
    with serve(path, text, inputs.load_settings(given), **{key: given[key] for key in names}) as address:
        if given["as_json"]:
            show_json({"address": address})
        else:
            show(address)
        sys.stdout.flush()
        if inputs.is_bundled(name):
            say(f"Saving writes {name} in the current folder.")
        say("Ctrl-C ends the workbench.")
        if not given["no_browser"]:
            webbrowser.open(address)
        while not threading.Event().wait(1):  # Windows hears Ctrl-C only between waits.
            pass
