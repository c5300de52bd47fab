"""Times two ways of doing the same work. CPU time and the best of several keep other programs out of the figures."""

from time import process_time


def seconds(work):
    start = process_time()
    work()
    return process_time() - start


def best_of(rounds, ours, theirs):
    """Each gives the seconds that it took. They take turns, so that both meet the same conditions."""
    times = [(ours(), theirs()) for _ in range(rounds)]
    return min(one for one, _ in times), min(other for _, other in times)


def report(work, rival, ours, theirs, target):
    """Says whether the target, so many times as fast, was missed."""
    verdict = "met" if theirs / ours >= target else "MISSED"
    print(f"  {work}: {_shown(ours)}; {rival}: {_shown(theirs)}; {theirs / ours:.1f} times as fast", end="")
    print(f" (target {target}: {verdict})", flush=True)
    return verdict != "met"


def _shown(time):
    return next(
        f"{time / size:.3g} {unit}"
        for unit, size in (("s", 1), ("ms", 1e-3), ("µs", 1e-6))
        if time >= size or unit == "µs"
    )
