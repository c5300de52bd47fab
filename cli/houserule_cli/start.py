"""The entry point: sets the process up, runs one command, and exits with its status."""

import atexit
import gc
import os
import sys


def main() -> None:
    # A command is short and makes few cycles. Looking for them, as it loads, took a tenth of its time.
    gc.set_threshold(100_000)
    finished: list[int] = []
    atexit.register(_skip_teardown, finished)
    from houserule_cli import output
    from houserule_cli.main import run
    from houserule_cli.streams import prepare_streams

    prepare_streams()
    try:
        status = run(sys.argv[1:])
        sys.stdout.flush()
    except OSError:
        # The output is closed or full. Python would say so again as it flushes on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = output.REFUSED
    finished.append(status)
    sys.exit(status)


def _skip_teardown(finished: list[int]) -> None:
    """Registered first, so it runs once all else has been tidied. Only the freeing of memory is left by then."""
    if finished:
        os._exit(finished[0])
