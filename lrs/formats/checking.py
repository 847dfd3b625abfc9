"""The faults of a grammar, each with its line."""

from collections import defaultdict
from collections.abc import Callable, Iterator

from lrs.formats.gathering import Finding, Gathering
from lrs.formats.habits import habits_of
from lrs.grammar import JOIN, Grammar, Rule, Symbol, Word, spell_rule
from lrs.grammar.joins import join_fault
from lrs.text.tokens import clitics_apart, tokenize

NEVER_ENDS = 1e-5
"""The chance of going on for ever that is worth a mention. Rounded weights can give less."""


def faults(grammar: Grammar, ending: float, draft: Gathering | None = None) -> list[Finding]:
    """By line. `ending` is the start class's probability of ending, and `draft` what the reader found."""
    lines = {name: rules[0].line if rules else 0 for name, rules in grammar.rules_of.items()}
    found = []
    if draft:
        lines |= {draft.name(spelling): line for spelling, line in draft.lines.items()}
        found += [*draft.findings, *_duplicates(draft)]
    undefined = {finding.subject for finding in found if finding.kind == "undefined"}
    for kind, name, message in _class_faults(grammar, ending):
        if name not in undefined:
            found.append(Finding(lines[name], kind, name, message))
    return sorted(
        [
            *found,
            *_cycles(grammar),
            *_rule_faults(grammar),
            *(() if habits_of(grammar) else _split_words(grammar)),
        ],
        key=lambda finding: finding.line,
    )


def _class_faults(grammar: Grammar, ending: float) -> Iterator[tuple[str, str, str]]:
    productive = _derivable(grammar, lambda rule: True)
    reachable = _reachable(grammar)
    for name, rules in grammar.rules_of.items():
        if not rules:
            yield "unproductive", name, f"{name} has no rules, so it matches nothing"
        elif name not in productive:
            yield "unproductive", name, f"{name} matches nothing: none of its rules ever ends in words"
        if name not in reachable:
            yield "unreachable", name, f"{name} cannot be reached from {grammar.start}"
    if ending < 1 - NEVER_ENDS and grammar.start in productive:
        is_stuck = any(name not in productive for name in reachable)
        cause = "reach a class that matches nothing" + ", or go on for ever" if is_stuck else "go on for ever"
        message = (
            f"a derivation from {grammar.start} ends with probability {ending:.6g} only; the rest {cause}"
        )
        yield "may never end", grammar.start, message


def _reachable(grammar: Grammar) -> set[str]:
    reached, pending = {grammar.start}, [grammar.start]
    while pending:
        for rule in grammar.rules_of[pending.pop()]:
            for symbol in rule.right:
                if isinstance(symbol, str) and symbol not in reached:
                    reached.add(symbol)
                    pending.append(symbol)
    return reached


def _derivable(grammar: Grammar, is_usable: Callable[[Rule], bool]) -> set[str]:
    """The classes from which the usable rules lead to no class at all."""
    rules = list(filter(is_usable, grammar.rules))
    awaited = [0] * len(rules)
    users = defaultdict(list)
    for index, rule in enumerate(rules):
        for symbol in rule.right:
            if isinstance(symbol, str):
                awaited[index] += 1
                users[symbol].append(index)
    pending = [rule.left for rule, count in zip(rules, awaited, strict=True) if not count]
    found: set[str] = set()
    while pending:
        found.add(name := pending.pop())
        for index in users.pop(name, ()):
            awaited[index] -= 1
            if not awaited[index]:
                pending.append(rules[index].left)
    return found


def _cycles(grammar: Grammar) -> Iterator[Finding]:
    """A class that can become itself alone gives a sentence infinitely many parses."""
    from scipy.sparse import coo_array
    from scipy.sparse.csgraph import connected_components

    index = grammar.class_index
    silent = {
        JOIN,
        *_derivable(grammar, lambda rule: all(isinstance(each, str) or each is JOIN for each in rule.right)),
    }
    steps = []
    for rule in grammar.rules:
        spoken = [symbol for symbol in rule.right if symbol not in silent]
        if len(spoken) <= 1:
            steps += [(rule, symbol) for symbol in spoken or rule.right if isinstance(symbol, str)]
    if not steps:
        return
    edges = [index[rule.left] for rule, _ in steps], [index[name] for _, name in steps]
    _, component = connected_components(
        coo_array(([1] * len(steps), edges), (len(index),) * 2), connection="strong"
    )
    cycles = defaultdict(list)
    for rule, name in steps:
        if component[index[rule.left]] == component[index[name]]:
            cycles[component[index[name]]].append(rule)
    for rules in cycles.values():
        shown = [spell_rule(rule.left, rule.right) for rule in dict.fromkeys(rules)]
        through = "; ".join(shown[:5]) + "; ..." * (len(shown) > 5)
        message = f"{rules[0].left} can become itself, which gives infinitely many parses: {through}"
        yield Finding(rules[0].line, "cycle", rules[0].left, message)


def _rule_faults(grammar: Grammar) -> Iterator[Finding]:
    for rule in grammar.rules:
        if fault := join_fault(rule):
            yield Finding(rule.line, "join", rule.left, fault)
        if not rule.probability:
            message = f"{spell_rule(rule.left, rule.right)} has a weight of 0, so it is never used"
            yield Finding(rule.line, "zero", rule.left, message)


def _split_words(grammar: Grammar) -> Iterator[Finding]:
    """`and/or` is three tokens in prose. A grammar that has those too means this one for other formats."""
    words = {
        each.text: rule for rule in reversed(grammar.rules) for each in rule.right if isinstance(each, Word)
    }
    for text, rule in words.items():
        tokens = tokenize(f"{text} x")[:-1]
        if tokens != clitics_apart(text) and text[:1].isalpha() and not words.keys() >= set(tokens):
            message = f'"{text}" never occurs in prose, where it is "{" ".join(tokens)}"'
            yield Finding(rule.line, "split word", rule.left, message)


def _duplicates(draft: Gathering) -> Iterator[Finding]:
    for spelling, alternatives in draft.alternatives.items():
        name = draft.name(spelling)
        first: dict[tuple[Symbol, ...], int] = {}
        for alternative in alternatives:
            for right in alternative.expansions:
                if right in first:
                    message = f"{spell_rule(name, right)} is also on line {first[right]}; the weights add up"
                    yield Finding(alternative.line, "duplicate", name, message)
                first.setdefault(right, alternative.line)
