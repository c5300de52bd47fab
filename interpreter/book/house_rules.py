"""Tells what each module does: in its own entry, and beside each thing that it changes."""

from collections.abc import Container

from houserule.book.document import Block, Entry, Item, Outline, Paragraph, Words, capitalized, named, phrase, prose
from houserule.book.voice import Voice, anchor_of
from houserule.model.program import Edit

# The sorts of entry that may hold each thing that a module can edit.
_HOMES = {
    **dict.fromkeys(("action", "step", "the steps of", "outcome", "result", "option"), ("action",)),
    **dict.fromkeys(("setting", "formula", "table", "row"), ("value",)),
    **dict.fromkeys(("kind of sheet", "type", "field"), ("kind",)),
    "principle": ("principle",),
    "input": ("action", "value"),
    "cast member": (),
}
_VERBS = {"acts before": "adds a rule before", "acts after": "adds a rule after", "watches": "reacts to changes in"}


def home_of(voice: Voice, edit: Edit) -> str:
    """The anchor of the entry in which an edit shows, if that is still in the book."""
    program, owner = voice.program, edit.target.partition(".")[0]
    known: dict[str, Container[str]] = {
        "action": program.actions,
        "value": program.formulas,
        "kind": {**program.kinds, **program.records},
        "principle": program.principles,
    }
    usual = ("action",) if edit.verb.startswith("acts") else ("kind",) if "." in edit.target else ("value",)
    return next((anchor_of(sort, owner) for sort in _HOMES.get(edit.what, usual) if owner in known[sort]), "")


def _told(voice: Voice, edit: Edit, is_at_home: bool) -> Words:
    verb = _VERBS.get(edit.verb, edit.verb)
    owner, _, member = edit.target.partition(".") if edit.what != "cast member" else (edit.target, "", "")
    link = named(owner, "" if is_at_home else home_of(voice, edit))
    what = f"the {edit.what} " if edit.what and not edit.what.startswith("the ") else f"{edit.what} ".lstrip()
    if not member:
        changes = "changes" if verb == "replaces" and edit.what != "the steps of" else verb
        return capitalized(phrase("{} {}{}.", changes, what, link))
    part = named(member.rpartition(".")[2] if edit.what == "option" else member)
    place = () if is_at_home else phrase(" to {}" if verb == "adds" else " of {}", link)
    return capitalized(phrase("{} {}{}{}.", verb, what, part, place))


def notes_for(voice: Voice, anchor: str) -> tuple[Block, ...]:
    """What was replaced or removed leaves no text of its own to mark, so it gets a note."""
    edits = [edit for edit in voice.program.edits if edit.verb in ("replaces", "removes")]
    notes = (
        Paragraph(_told(voice, edit, True), voice.mark(edit.place)) for edit in edits if home_of(voice, edit) == anchor
    )
    return tuple(dict.fromkeys(notes))


def house_rule_entries(voice: Voice) -> tuple[Entry, ...]:
    entries = []
    for unit in voice.program.units[1:]:
        edits = [edit for edit in voice.program.edits if edit.place.module == unit.id]
        items = tuple(dict.fromkeys(Item(_told(voice, edit, False)) for edit in edits))
        blocks: tuple[Block, ...] = (*prose(unit.about), Outline("What it changes", items))
        entries.append(Entry(unit.title or unit.id, anchor_of("rule", unit.id), blocks))
    return tuple(entries)
