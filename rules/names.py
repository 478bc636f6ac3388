"""How names are matched, split, sorted and listed."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from rules.errors import Unreadable, quoted

_IGNORED = re.compile(r"[\s_\-‐‑–—'‘’ʼ`´\"“”\u200b\ufeff]")
_SUBJECT = re.compile(r"([^()]+)\((.*)\)")
# Letters that Unicode does not decompose into a base and an accent.
_PLAIN = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d"})


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """Equal for names that differ only in case, spacing, hyphens or quote marks."""
    return unicodedata.normalize("NFKC", _IGNORED.sub("", name)).casefold()


@lru_cache(maxsize=4096)
def split(name: str) -> tuple[str, str]:
    """`Lore (Herbs)` as its base and its subject, which may be empty."""
    match = _SUBJECT.fullmatch(name.strip())
    return (match[1].strip(), match[2].strip()) if match else (name.strip(), "")


def search_words(query: str) -> list[str]:
    """What to look for in a text's `key`."""
    return [key(word) for word in query[:200].replace(",", " ").split()]


def join(base: str, subject: str) -> str:
    return f"{base} ({subject})" if subject else base


@lru_cache(maxsize=4096)
def sort_key(name: str) -> str:
    """Alphabetical order in which accents and case do not count."""
    letters = unicodedata.normalize("NFKD", name.casefold()).translate(_PLAIN)
    return "".join(c for c in letters if not unicodedata.combining(c))


def unknown(text: str, known: Iterable[str], what: str) -> Unreadable:
    """The error for a name that is not known, with the nearest one that is."""
    by_key = {key(name): name for name in known}
    nearest = difflib.get_close_matches(key(text[:60]), by_key, n=1, cutoff=0)
    advice = f" Did you mean {by_key[nearest[0]]}?" if nearest else ""
    error = Unreadable(f"{quoted(text)} is not a known {what}.{advice}")
    error.near = bool(difflib.get_close_matches(key(text[:60]), nearest, cutoff=0.88))
    return error


def among(text: str, known: Iterable[str], what: str) -> str:
    """The known name that a text spells."""
    names = list(known)
    for name in names:
        if key(name) == key(text):
            return name
    raise unknown(text, names, what)


def listed(names: Iterable[str], word: str = "and") -> str:
    *first, last = list(names) or [""]
    return f"{', '.join(first)} {word} {last}" if first else last


def counted(count: int, noun: str) -> str:
    plural = re.sub("(?<=[^aeiou])y$", "ie", noun) + "s"
    return f"{count:,} {noun if count == 1 else plural}"


def labelled(name: str) -> str:
    """`right_arm` as `Right arm`."""
    return name[:1].upper() + name[1:].replace("_", " ")
