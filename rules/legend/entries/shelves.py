"""What an entry may ask of the book that holds it."""

from typing import Any

from rules.book import Book, Shelf


class Shelves(Book):
    """`LegendBook` gives these their types, and cannot be imported from here."""

    skills: Shelf[Any]
    styles: Shelf[Any]
    weapons: Shelf[Any]
    gear: Shelf[Any]

    def skill(self, name: str) -> Any:
        raise NotImplementedError

    def is_open(self, name: str) -> bool:
        raise NotImplementedError

    def styles_for(self, weapon: str, grip: str) -> tuple[str, ...]:
        raise NotImplementedError
