"""`test`."""

import click

from houserule.analysis.examples import run_example
from houserule.cli import options, output
from houserule.diagnostics.errors import RulesError
from houserule.loading.pipeline import check_sources
from houserule.loading.rules import Rules
from houserule.loading.subjects import alone


@click.command("test")
@click.argument("names", nargs=-1, metavar="RULES_OR_MODULE...")
def test_command(names: tuple[str, ...]) -> int:
    """Play the examples that are written in rules."""
    shelf, verdicts = options.shelf(), []
    for sources in [one for name in names for one in alone(shelf, shelf.find(name))]:
        checked = check_sources(sources)
        if checked.program is None:
            raise RulesError(checked.problems)
        rules = Rules(sources, None, checked.program)
        verdicts += [run_example(rules, example) for example in checked.examples]
    failed = [verdict for verdict in verdicts if verdict.mismatches]
    for verdict in failed:
        output.say(verdict.example.name)
        for one in verdict.mismatches:
            output.say(f"  {one.place}: {one.what}: expected {one.expected}, but got {one.actual}")
    output.say(f"{len(verdicts) - len(failed)} passed, {len(failed)} failed.")
    return output.REFUSED if failed else output.DONE
