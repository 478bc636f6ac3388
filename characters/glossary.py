"""The games' terms, explained where they stand."""

import re

from markupsafe import Markup, escape

MEANINGS = {
    "STR": "Strength: what you can lift and wield, and how hard you hit.",
    "CON": "Constitution: health and toughness.",
    "SIZ": "Size: height and weight together.",
    "INT": "Intelligence: how quickly you think and learn.",
    "POW": "Power: spirit, luck and the fuel for magic.",
    "DEX": "Dexterity: speed and sureness of hand.",
    "CHA": "Charisma: how strongly you sway others.",
    "Strike Rank": "Added to 1D10 for initiative. The highest acts first.",
    "Combat Actions": "How often you can attack, parry or evade in one round.",
    "Damage Modifier": "Dice added to the damage of your blows.",
    "Magic Points": "Spent to cast spells. They come back with rest.",
    "Hero Points": "Spend one to roll a die again, or to soften a Major Wound.",
    "Improvement Roll Modifier": "Added to the Improvement Rolls that the GM awards.",
    "Movement": "The metres that you can cover in a round.",
    "Encumbrance": "How much you carry. Past STR + SIZ, it slows you.",
    "Magnitude": "A spell's strength. In Common Magic, each costs one Magic Point.",
    "Pact": "Your bond with a god. It is rolled to regain Divine spells.",
    "ENC": "Encumbrance: how heavy and awkward a thing is.",
    "AP": "Armour Points: taken off the damage of each blow there.",
    "SP": "Silver pieces, the everyday coin.",
    "TD": "Task Difficulty: the number that your total and the dice must reach.",
    "EP": "Experience Points: they buy your past, and your skills.",
    "Talent Points": "They buy talents, one for one. TP for short.",
    "Quality": "How well a thing is made, from 1 to 5.",
    "Impact": "What a weapon adds to your STR for damage.",
    "Resistance": "Taken off the damage of each blow.",
}
_TERM = re.compile(rf"\b(?:{'|'.join(MEANINGS)})\b")
_TAG = Markup('<span class="term" tabindex="0" data-meaning="{}">{}</span>')


def explained(text: str) -> Markup:
    """The first use of each term opens its meaning, on a tap or with the keyboard."""
    met = set()

    def mark(found: re.Match[str]) -> str:
        term = found[0]
        if term in met:
            return term
        met.add(term)
        return _TAG.format(MEANINGS[term], term)

    return Markup(_TERM.sub(mark, str(escape(text))))
