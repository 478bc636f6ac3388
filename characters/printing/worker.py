"""Prints one order in a process of its own, at low priority.

The order comes as a pickle on standard input, and then a pickle for each subject. Out
go a line for each count of subjects done, an empty line, and the PDF.
"""
import os
import pickle
import sys
from collections.abc import Iterator

from characters.printing import documents


def _subjects() -> Iterator[documents.Subject]:
    while sys.stdin.buffer.peek(1):  # type: ignore
        yield pickle.load(sys.stdin.buffer)


def main() -> None:
    if hasattr(os, "nice"):
        os.nice(19)
    order = pickle.load(sys.stdin.buffer)._replace(subjects=_subjects())
    content = documents.pdf(order, lambda done: print(done, flush=True))
    sys.stdout.buffer.write(b"\n" + content)


if __name__ == "__main__":
    main()
