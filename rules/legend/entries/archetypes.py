"""Ideas for an adventurer, which steer the random generator."""

from attrs import frozen

from rules.book import Entry, Facts
from rules.legend import terms


@frozen(kw_only=True)
class Archetype(Entry):
    """Each list is in the order of liking. What the rules do not allow is passed
    over."""

    profession: terms.ProfessionName = ""
    cultures: tuple[terms.CultureName, ...] = ()
    favours: tuple[terms.Characteristic, ...] = ()
    styles: tuple[terms.StyleName, ...] = ()
    skills: tuple[terms.SkillName, ...] = ()
    spells: tuple[terms.CommonSpellName, ...] = ()
    prayers: tuple[terms.DivineSpellName, ...] = ()
    grimoire: tuple[terms.SorcerySpellName, ...] = ()

    def facts(self) -> Facts:
        return [("Profession", self.profession), ("Arms", ", ".join(self.styles))]


ANYONE = Archetype(name="Anyone")
