"""The words and options that the measuring commands share, as a query and the game to put it to."""

from collections.abc import Sequence
from typing import TypedDict

import click

from houserule.api.game import Game
from houserule.api.measuring import NeedsRules, Query
from houserule.api.text import did_you_mean
from houserule.api.words import split_pairs
from houserule_cli.options import Command, campaign_folder, given_option, json_option, open_game, rules_options


class QueryCommand(click.Command):
    """An expression or an input may start with a minus sign, and `-1+2d20kh1` even holds an `h`."""

    ignore_unknown_options = True

    def get_help_option_names(self, ctx: click.Context) -> list[str]:
        return ["--help"]

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        return super().parse_args(ctx, ["--help" if word == "-h" else word for word in args])

    def invoke(self, ctx: click.Context) -> object:
        words = ctx.params["words"]
        if option := next((word for word in words if word.startswith("--") and word[2:3].isalpha()), None):
            known = [name for param in self.params for name in param.opts if name[0] == "-"]
            raise click.UsageError(f"There is no option `{option}`. {did_you_mean(option.partition('=')[0], known)}")
        try:
            return super().invoke(ctx)
        except NeedsRules:
            advice = "Name the rules with --rules, or a campaign with -C."
            raise click.UsageError(f"`{words[0]}` isn't dice, and there is no campaign here. {advice}") from None


class QueryOptions(TypedDict):
    words: Sequence[str]
    ruleset: str | None
    modules: Sequence[str]
    settings: Sequence[str]
    given: Sequence[str]
    always: Sequence[str]
    measure: str | None
    until: str | None


def query_options(command: Command) -> Command:
    """Adds `QueryOptions`, and `as_json`."""
    for option in (
        json_option,
        click.option("--until", metavar="EXPRESSION", help="Play it again and again until this holds."),
        click.option("--measure", metavar="EXPRESSION", help="Measure this, in place of the outcome."),
        click.option("--always", multiple=True, metavar="OPTION", help="Pick this option wherever it is offered."),
        given_option,
        rules_options,
        click.argument("words", nargs=-1, required=True, metavar="ACTION [INPUT=VALUE]... | EXPRESSION"),
    ):
        command = option(command)
    return command


def query_of(asked: QueryOptions) -> Query:
    action, *inputs = asked["words"]
    given, settings = split_pairs(asked["given"]), split_pairs(asked["settings"])
    return Query(action, inputs, given, settings, asked["always"], asked["measure"], asked["until"])


def game_if_any(asked: QueryOptions) -> Game | None:
    """Its settings are left to the query, since they may be ranges."""
    if asked["ruleset"] or asked["modules"] or asked["settings"] or campaign_folder():
        return open_game(asked["ruleset"], asked["modules"])
    return None
