"""Times a cold `check` of generated rulesets, against check-jsonschema checking the same file's shape alone.

Each run is a process of its own with an empty cache, and the figure is the least CPU time of three.
"""

import os
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

from side_by_side import best_of, report

BIN = Path(sys.executable).parent
SECTIONS = {
    "settings": """\
  target_{n}: {{default: {n}, min: 0, about: The number to beat.}}
""",
    "sheets": """\
  kind_{n}:
    like: fighter
    fields:
      rank_{n}: {{default: 1, min: 0, max: 9}}
      might_{n}: {{is: self.rank_{n} * 2 + self.health}}
""",
    "formulas": """\
  bonus_{n}:
    takes: {{who: kind_{n}, skill: text}}
    is: min(who.skills[skill] + who.might_{n}, {n} + 5) - floor(who.health / 4)
""",
    "tables": """\
  result_{n}:
    rows:
      target_{n} + 3 or more: great
      target_{n} to target_{n} + 2: fair
      target_{n} - 1 or less: poor
""",
    "actions": """\
  attempt_{n}:
    about: Try the thing numbered {n}.
    takes:
      who: kind_{n}
      foe: fighter
      skill: {{from: who.skills}}
      edge: {{default: 0, min: -2, max: 2}}
    outcomes: [great, fair, poor]
    results:
      margin: {{is: mine - theirs}}
    steps:
      - refuse: "{{who}} is down."
        if: who.health == 0
      - roll:
          mine: 2d6 + bonus_{n}(who, skill) + edge
          theirs: d12 + {n}
      - outcome: result_{n}(mine - theirs)
      - if: outcome == great and foe.health > {n}
        then:
          - decrease: foe.health
            by: max(1, mine - {n})
        else:
          - ask: plan
            to: who
            options:
              press: {{then: {{decrease: who.health}}}}
              wait: Hold back.
      - say: "{{who}} rolls {{mine}} against {{theirs}} in attempt {n}."
""",
    "cast": """\
  Person{n}: {{is a: kind_{n}, skills: {{swords: 1}}}}
""",
    "examples": """\
  Attempt {n} can go badly:
    do: attempt_{n} Person{n} Person0 swords
    dice: [1, 1, 12]
    answers: [wait]
    outcome: poor
""",
}
FIGHTER = """\
  fighter:
    shared: yes
    fields:
      skills: {type: map of number, missing: 0}
      health: {default: 6, min: 0, clamp: yes}
"""


def ruleset(lines):
    parts = -(-lines // sum(text.count("\n") for text in SECTIONS.values()))
    sections = (
        f"{name}:\n{FIGHTER if name == 'sheets' else ''}" + "".join(text.format(n=n) for n in range(parts))
        for name, text in SECTIONS.items()
    )
    return "format: 1\nruleset: generated\n" + "".join(sections)


def cold(*command):
    """The CPU seconds and the peak megabytes of a command that must succeed."""
    with TemporaryDirectory() as cache:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "HOUSERULE_CACHE": cache})
        _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, f"{command} failed"
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def main():
    schema = str(files("houserule.schemas").joinpath("rules.schema.json"))
    with TemporaryDirectory() as folder:
        small, large = Path(folder, "small.yaml"), Path(folder, "large.yaml")
        small.write_text(ruleset(5_000), encoding="utf-8")
        large.write_text(ruleset(50_000), encoding="utf-8")
        ours, theirs = best_of(
            3,
            lambda: cold(BIN / "houserule", "check", "--strict", small)[0],
            lambda: cold(BIN / "check-jsonschema", "--schemafile", schema, small)[0],
        )
        missed = report("check of 5,000 lines", "check-jsonschema", ours, theirs, 1)
        seconds, megabytes = min(cold(BIN / "houserule", "check", "--strict", large) for _ in range(3))
    print(f"  check of 50,000 lines: {seconds:.3g} s, {seconds / ours:.1f} times as long (target 12)", end="")
    print(f", in {megabytes:.0f} MB (target 500)")
    return missed or seconds > 12 * ours or megabytes > 500


if __name__ == "__main__":
    sys.exit(main())
