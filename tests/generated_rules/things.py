"""What format 2 adds to random rules: things that change where they are, a catalogue, decks and secrets."""

from generated_rules.expressions import Names
from generated_rules.steps import StepWriter


class ThingStepWriter(StepWriter):
    def more_ways(self):
        ways = [self._move, self._change_in_place, self._gain_entry, self._spend]
        if not self._loops:
            ways += [self._draw, self._reroll, self._secret_roll, self._roll_in_place] * (self.rolls > 0)
            ways += [self._choose_two, self._secret_question, self._offer] * (self.questions > 0)
            ways += [self._spawn, self._destroy] * self.calls
        return ways

    def _pile(self, names):
        return self.random.choice([name for name, kind in names.changeable if kind == "list of item" and "." in name])

    def _move(self, names, depth):
        source, target, end = self._pile(names), self._pile(names), self.random.choice(["first", "last"])
        return {"move": f"{end}({source})", "from": source, "to": target, "if": f"{source} is not empty"}, names

    def _change_in_place(self, names, depth):
        name, pile = next(self._names), self._pile(names)
        thing = self.random.choice([f"first({pile})", f"last({pile})", f"copy(first({pile}))"])
        steps = [{"let": {name: thing}}, {"decrease": f"{name}.uses"}, {"say": f"{{{name}}} wears."}]
        steps += [{"remove": name, "from": pile, "if": f"{name}.spent"}] * self.random.randint(0, 1)
        return {"if": f"{pile} is not empty", "then": steps}, names

    def _gain_entry(self, names, depth):
        return {"add": self.random.choice(["charm", "ward"]), "to": self._pile(names)}, names

    def _spend(self, names, depth):
        return {"spend": f"{names.of('hero', 0)}.hp by 1", "say": names.sentence()}, names

    def _draw(self, names, depth):
        self.rolls -= 1
        source = self._pile(names)
        drawing = {"draw": 1, "from": source, "to": self._pile(names), "if": f"count({source}) in [1, 2, 3]"}
        return self.random.choice([drawing, {"shuffle": source, "if": f"count({source}) < 4"}]), names

    def _reroll(self, names, depth):
        self.rolls -= 1
        name = next(self._names)
        return [{"roll": {name: "2d2"}}, {"reroll": name, "showing": 1}], names.reading([(name, "number")] * 3)

    def _audience(self, names):
        return self.random.choice(["GM", names.of("hero", 0)])

    def _secret_roll(self, names, depth):
        step, names = self._roll(names, depth)
        aside = {"say": names.sentence(), "seen by": self._audience(names)}
        return [{**step, "seen by": self._audience(names)}, aside], names

    def _roll_in_place(self, names, depth):
        self.rolls -= 1
        test = {"if": f"{names.of('yes or no')} and roll(d3) > 1", "then": self._looped(names, 1)}
        aside = {"say": "It shows {roll(d2)}.", "seen by": self._audience(names)}
        amount = {"increase": self._place(names, "number")[0], "by": "roll(d2)"}
        return self.random.choice([test, aside, amount]), names

    def _offer(self, names, depth):
        self.questions -= 1
        ways = {
            way: self._looped(names, 1) for way in self.random.sample(["if yes", "if no"], self.random.randint(1, 2))
        }
        ways |= self.random.choice([{}, {"spend": f"{names.of('hero', 0)}.hp"}])
        return {"if": names.of("yes or no"), "ask": next(self._names), "to": names.of("hero", 0), **ways}, names

    def _secret_question(self, names, depth):
        self.questions -= 1
        name, hero = next(self._names), names.of("hero", 0)
        step = {"ask": name, "to": hero, "seen by": hero, "prompt": "How much?", "min": 0, "max": 2}
        return step, names.reading([(name, "number")] * 3)

    def _choose_two(self, names, depth):
        self.questions -= 1
        options = {option: {"then": self._looped(names, 1)} for option in ("fast", "quiet", "sure")}
        return {"ask": next(self._names), "prompt": "Which?", "min": 2, "max": 2, "options": options}, names

    def _spawn(self, names, depth):
        if self.rolls > 0 and self.random.random() < 0.5:
            self.rolls -= 1
            return {"create": "wolf"}, names
        return {"create": "rat", "count": self.random.randint(1, 2)}, names

    def _destroy(self, names, depth):
        return {"destroy": "last(every(beast))", "if": "count(every(beast)) > 1"}, names


def add_things(rules, random, anywhere):
    """Gives a ruleset its catalogue, and makes some of its fields secret."""
    rules["types"]["item"]["fields"]["spent"] = {"is": "self.uses <= 0"}
    of_a_copy = Names(random, anywhere.readable, [*anywhere.changeable, *[("self.uses", "number")] * 6])
    charm = {"adjust": {"bonus": {"add": random.choice(["1", "self.uses"]), "if": "who == holder"}}}
    ward = {"if": "who == holder", "then": StepWriter(random, prefix="w").steps(of_a_copy, 1, 1)[0]}
    rules["catalogue"] = {
        "charm": {"is a": "item", "name": "Charm", **charm},
        "ward": {"is a": "item", "uses": 1, random.choice(["before", "after"]): {"hurt": [ward]}},
        "rat": {"is a": "beast", "hp": 1},
        "wolf": {"is a": "beast", "hp": "d2", "title": "Grey wolf"},
    }
    for name in ("Ada", "Bo"):
        rules["cast"][name]["pack"] = [*rules["cast"][name]["pack"], *random.sample(["charm", "ward"], 1)]
    for name, field in rules["sheets"]["hero"]["fields"].items():
        if name != "might" and random.random() < 0.2:
            field["seen by"] = random.choice(["self", "GM"])
