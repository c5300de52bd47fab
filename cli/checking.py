"""`check`."""

import click

from houserule.cli import options, output
from houserule.cli.problems import print_problems
from houserule.loading.pipeline import check_sources
from houserule.loading.subjects import alone, together


@click.command("check")
@click.argument("names", nargs=-1, metavar="RULES_OR_MODULE...")
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@options.json_option
def check_command(names: tuple[str, ...], strict: bool, as_json: bool) -> int:
    """Find the mistakes in rules before anyone plays them."""
    shelf = options.shelf()
    sources = [shelf.find(name) for name in names]
    sets = [*(one for source in sources for one in alone(shelf, source)), *together(shelf, sources)]
    problems = list(dict.fromkeys(problem for one in sets for problem in check_sources(one).problems))
    if as_json:
        output.print_json({"problems": [problem.to_json() for problem in problems]})
    else:
        print_problems(problems)
        output.say(f"{len(problems)} problems.")
    return output.REFUSED if any(strict or problem.severity == "error" for problem in problems) else output.DONE
