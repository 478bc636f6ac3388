"""Prints one order in a process of its own, at low priority.

The order comes as a pickle on standard input. Out go a line for each count of
subjects done, an empty line, and the PDF.
"""
import gc
import os
import pickle
import sys

from characters.printing import documents


def main() -> None:
    gc.set_threshold(20_000)
    if hasattr(os, "nice"):
        os.nice(19)
    order = pickle.load(sys.stdin.buffer)
    content = documents.pdf(order, lambda done: print(done, flush=True))
    sys.stdout.buffer.write(b"\n" + content)


if __name__ == "__main__":
    main()
