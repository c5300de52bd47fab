"""Sweeps and comparisons as tables, and the notes that say how odds were reached."""

from collections.abc import Sequence
from fractions import Fraction

from houserule.analysis.tally import Odds
from houserule.analysis.wording import amount, percent
from houserule.cli.figures import Figure, Row, all_figures, compared, figures_of, odds_in, value_in, written
from houserule.cli.grids import print_grid
from houserule.cli.output import say, styled
from houserule.diagnostics.suggest import listed

_LONGEST_FRACTION, _LONGEST_HEAD = 9, 40
_MOST_VALUES, _MOST_NOTES = 6, 5
_TOO_SMALL_TO_SHOW = 0.00005


def print_sweep(rows: Sequence[Row]) -> None:
    tables = [[figures_of(side) for side in row.sides] for row in rows]
    measured = [figures_of(odds) for odds in odds_in(rows)]
    shown = _worth_showing(all_figures(measured), rows)
    lines, notes = [], []
    for row, sides in zip(rows, tables, strict=True):
        cells = [_cell(figure, row, sides) for figure in shown]
        lines.append([*map(str, row.swept.values()), *cells])
        notes.append(" ".join(_refusals(row)))
    print_grid([*rows[0].swept, *map(_head, shown)], lines, len(rows[0].swept), notes)
    if len(rows[0].sides) == 2:
        say()
        differ = any(sides[0] != sides[1] for sides in tables)
        say("A figure that changes is shown as before -> after (difference)." if differ else "Nothing changes.")


def print_comparison(row: Row) -> None:
    found = list(compared(*row.sides))
    shown = set(_worth_showing([figure for figure, *_ in found], [row]))
    lines = [
        [
            _head(figure),
            *(_number(figure, n, side) for n, side in zip(numbers, row.sides, strict=True)),
            _gain(figure, gain),
        ]
        for figure, *numbers, gain in found
        if figure in shown
    ]
    print_grid(["", "before", "after", "difference"], lines, 1)
    notes = _refusals(row) or (["Nothing changes."] if all(gain == 0 for *_, gain in found) else [])
    for note in ["", *notes] if notes else ():
        say(note)


def _worth_showing(figures: list[Figure], rows: Sequence[Row]) -> list[Figure]:
    """A result that is a number is summed up by its mean. Others are shown unless they have a crowd of values."""
    if all(odds.leftover < _TOO_SMALL_TO_SHOW for odds in odds_in(rows)):
        figures = [figure for figure in figures if figure.measure != "leftover"]
    values: dict[str, int] = {figure.name: _MOST_VALUES + 1 for figure in figures if figure.measure == "mean"}
    for figure in figures:
        values[figure.name] = values.get(figure.name, 0) + bool(figure.value)
    return [figure for figure in figures if not figure.value or values[figure.name] <= _MOST_VALUES]


def _head(figure: Figure) -> str:
    return figure.label if len(figure.label) <= _LONGEST_HEAD else f"{figure.label[: _LONGEST_HEAD - 3]}..."


def _refusals(row: Row) -> list[str]:
    reasons = [side for side in row.sides if isinstance(side, str)]
    if len(reasons) == len(row.sides):
        return [f"Refused: {reasons[-1]}"]
    return [f"Refused {'before' if row.sides[0] in reasons else 'after'}: {reason}" for reason in reasons]


def _cell(figure: Figure, row: Row, tables: list[dict[Figure, Fraction]]) -> str:
    if not odds_in([row]):
        return ""
    numbers = [value_in(table, figure) for table in tables]
    old, new = numbers[0], numbers[-1]
    if old == new and len(odds_in([row])) == len(row.sides):
        return _number(figure, new, row.sides[-1], brief=len(row.sides) == 2)
    texts = [_number(figure, number, side, brief=True) for number, side in zip(numbers, row.sides, strict=True)]
    return " -> ".join(texts) + ("" if old is None or new is None or "-" in texts else f" ({_gain(figure, new - old)})")


def _number(figure: Figure, number: Fraction | None, side: Odds | str, brief: bool = False) -> str:
    if number is None or (isinstance(side, str) and figure.measure != "refused"):
        return "-"
    text = percent(number) if figure.is_chance else amount(number, figure.measure == "change")
    if isinstance(side, Odds) and not side.exact:
        return f"~{text}"
    is_short = figure.is_chance and 0 < number < 1 and len(fraction := written(number, True)) <= _LONGEST_FRACTION
    return f"({fraction}) {text}" if is_short and not brief else text


def _gain(figure: Figure, gain: Fraction | None) -> str:
    if not gain:
        return ""
    return f"{'+' if gain > 0 else '-'}{percent(abs(gain))}" if figure.is_chance else amount(gain, signed=True)


def print_notes(rows: Sequence[Row], unused: Sequence[str], seed: int | None) -> None:
    """`seed` is given if a simulation was asked for."""
    found = odds_in(rows)
    is_table = bool(rows[0].swept) or len(rows[0].sides) > 1
    notes = [_method(found, seed, is_table)]
    if is_table and any(odds.means or odds.changes for odds in found) and not all(odds.is_certain for odds in found):
        notes.append("Results and changes to sheets are averages.")
    answers: dict[tuple[str, str], dict[str, None]] = {}
    for one in (one for odds in found for one in odds.answers):
        answers.setdefault((one.question, one.by), {})[one.answer] = None
    for (question, by), given in answers.items():
        how = "as --always says" if by == "always" else "the rules' default"
        notes.append(f"The question `{question}` is answered {listed(given, 'or')}, {how}.")
    notes += [f"--always {name} never comes into it." for name in unused]
    reasons = dict.fromkeys(reason for odds in found for reason in odds.refused)
    notes += [f"Sometimes refused: {reason}" for reason in list(reasons)[:_MOST_NOTES]]
    if any(odds.endless for odds in found):
        notes.append("A loop can go on for ever, or past the limit on work. At the table, that is refused.")
    say()
    for note in notes:
        say(styled(note, dim=True))


def _method(found: Sequence[Odds], seed: int | None, is_table: bool) -> str:
    if all(odds.exact for odds in found):
        return "Exact."
    words = ["Figures marked ~ are not exact." if is_table else "Not exact."]
    if simulated := [odds for odds in found if odds.runs]:
        fewest = min(simulated, key=lambda odds: odds.runs)
        why = "There are too many possibilities, so this is" if seed is None else "This is"
        words.append(f"{why} a simulation of {fewest.runs:,} runs{'' if seed is None else f' with seed {seed}'}.")
        reach = percent(fewest.interval(Fraction(1, 2))[1] - 0.5)
        words.append(
            f"With 95% confidence, chances are within {reach}." if is_table else "Ranges are for 95% confidence."
        )
    if leftover := max(odds.leftover for odds in found):
        words.append(
            f"Some possibilities have no end, or are too many. The chance left over is at most {float(leftover):.2g}."
        )
    return " ".join(words)
