"""`antehall`, of whichever release this Python has, with its collector's passes written to a file.

python timed_node.py FILE serve ...
"""

import gc
import runpy
import sys
from pathlib import Path
from time import monotonic

started_at = 0.0


def on_collection(phase: str, _: object) -> None:
    global started_at
    if phase == "start":
        started_at = monotonic()
    else:
        print(started_at, monotonic() - started_at, file=passes)


with Path(sys.argv.pop(1)).open("w", buffering=1) as passes:
    gc.callbacks.append(on_collection)
    runpy.run_module("antehall_server", run_name="__main__")
