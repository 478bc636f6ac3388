"""The table."""
import statistics
import time
from collections.abc import Callable
from typing import Any


def timed(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def median(work: Callable[[], Any], runs: int) -> float:
    """After one run that is not counted."""
    work()
    return statistics.median(timed(work) for _ in range(runs))


def head() -> None:
    print("| Work | Measured | Ratio | Against | Goal |\n|---|--:|--:|---|---|")


def within(
    work: str,
    seconds: float,
    base: float,
    against: str,
    goal: float = 0,
    unit: str = "ms",
) -> None:
    verdict = (
        f"{goal:g}x" + (", MISSED" if seconds > goal * base else "") if goal else ""
    )
    amount = seconds * 1000 if unit == "ms" else seconds
    print(
        f"| {work} | {amount:,.1f} {unit} | {seconds / base:,.1f}x | {against} |"
        f" {verdict} |",
        flush=True,
    )


def faster(work: str, seconds: float, peer: float, name: str, goal: float = 0) -> None:
    verdict = (
        f"{goal:g}x" + (", MISSED" if seconds * goal > peer else "") if goal else ""
    )
    print(
        f"| {work} | {seconds * 1000:,.{3 if seconds < 0.001 else 1}f} ms |"
        f" {peer / seconds:,.1f}x as fast | {name}, {peer * 1000:,.1f} ms |"
        f" {verdict} |",
        flush=True,
    )


def size(work: str, amount: float, goal: int, unit: str = "MB") -> None:
    print(
        f"| {work} | {amount:,.0f} {unit} | | |"
        f" {goal} {unit}{', MISSED' if amount > goal else ''} |",
        flush=True,
    )


def alone(work: str, seconds: float) -> None:
    """For work that no peer does."""
    print(f"| {work} | {seconds * 1000:,.1f} ms | | | |", flush=True)
