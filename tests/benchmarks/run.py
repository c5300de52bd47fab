"""Runs each benchmark in this folder, or those named. A benchmark is a script with a `main()`.

`main()` prints its figures. If it returns anything true, a target was missed.
"""

import importlib
import platform
import sys
from pathlib import Path


def benchmarks():
    scripts = sorted(path for path in Path(__file__).parent.glob("*.py") if path.name != Path(__file__).name)
    return [path.stem for path in scripts if "\ndef main(" in path.read_text(encoding="utf-8")]


def run(names):
    if unknown := [name for name in names if name not in benchmarks()]:
        return f"There is no benchmark {unknown[0]}. Choose from {', '.join(benchmarks())}."
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    missed = []
    for name in names or benchmarks():
        print(f"\n{name}", flush=True)
        sys.argv = [name]
        if importlib.import_module(name).main():
            missed.append(name)
    return f"\nA target was missed in {', '.join(missed)}." if missed else 0


if __name__ == "__main__":
    sys.exit(run(sys.argv[1:]))
