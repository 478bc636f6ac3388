"""The JSON of the Mythras Encounter Generator, which virtual tabletops import."""

# Its skills that Legend has under another name.
SKILLS = {
    "Endurance": "Resilience",
    "Willpower": "Persistence",
    "Folk Magic": "Common Magic",
    "Locale": "Lore (Regional)",
    "Customs": "Culture (Own)",
}
# A feature that starts so holds one of a creature's keys, which the format lacks.
OWN_FEATURE = "In Legend, "
OWN_KEYS = ("wounds", "regeneration", "leaps", "fear", "undead", "abilities")
OWN_EFFECTS = ("venom", "potency", "breath", "recharge", "load")
