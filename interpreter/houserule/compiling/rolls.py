"""Instructions that stop for dice."""

from houserule.compiling.emitter import Emitter
from houserule.compiling.tracing import traced
from houserule.diagnostics import limits
from houserule.model.steps import Roll
from houserule.model.values import within_limit
from houserule.runtime import rolling
from houserule.runtime.events import draw_event, roll_event
from houserule.runtime.frames import ADDRESS, PAUSE, REASONS, Frame
from houserule.runtime.reasons import Reason


def roll(compiler: Emitter, step: Roll, then: int) -> int:
    dice_of, explained = compiler.compile(step.value), compiler.explained
    single = step.variable._replace(faces=True)
    total, faces = compiler.slot(step.variable), compiler.slot(single)
    inspected, label = single in compiler.read, step.variable.name
    low, high = -limits.NUMBER, limits.NUMBER
    by = step.by if explained else None
    among = step.among if explained and step.place.format > 1 else None
    roller, items_of = compiler.optional(by), compiler.optional(among)

    def receive(v: Frame) -> int:
        rolled, v[faces], thrown = v[0].received
        v[total] = within_limit(rolled)
        if explained:
            dice = Reason("dice", str(v[0].need.dice), ", ".join(map(str, thrown)))
            reason = Reason("value", label, str(rolled), step.value.text, step.place, [dice, *v[0].noted])
            v[REASONS][total] = v[REASONS][faces] = reason
            event = roll_event(v[0].need.by, label, v[0].need.dice, thrown, v[faces], rolled)
            if items := v[0].need.among:
                event = draw_event(event, items[rolled - 1])
            v[0].events.append(event)
        return then

    writes = [step.variable, single]
    resume = compiler.emit(step.place, receive, [then], [], writes, "looks")

    def run(v: Frame) -> int:
        machine, dice = v[0], dice_of(v)
        size = 0
        if type(dice) is not int:
            for _, pool in dice.terms:
                size += pool.size
        if not size:
            v[total], v[faces] = within_limit(dice if type(dice) is int else dice.plus), ()
            if explained:
                reason = Reason("value", label, str(v[total]), step.value.text, step.place, machine.noted)
                v[REASONS][total] = v[REASONS][faces] = reason
            return then
        machine.work -= size
        if machine.draw:
            rolled, v[faces] = rolling.roll(dice, machine.draw)
            v[total] = rolled if low <= rolled <= high else within_limit(rolled)
            return then
        who = machine.show(traced(roller, v)[0]) if roller else ""
        items = tuple(map(machine.show, traced(items_of, v)[0])) if items_of else ()
        v[ADDRESS], machine.need = resume, tuple.__new__(rolling.Throw, (label, dice, inspected, who, items, None))
        return PAUSE

    return compiler.emit(step.place, run, [resume], [step.value, by, among], conduct="looks")
