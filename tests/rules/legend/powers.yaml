# Model-labelled from the rulebook: which powers change a figure on a sheet.
common_spells:
  figures: [Armoursmith's Boon, Babel, Bandit's Cloak, Bearing Witness, Befuddle,
    Bestial Enhancement, Bladesharp, Bludgeon, Cauterise, Co-ordination, Countermagic,
    Countermagic Shield, Demoralise, Disruption, Dragon's Breath, Dullblade, Endurance,
    Entertainer's Smile, Fanaticism, Fate, Firearrow, Fireblade, Frostbite, Glamour,
    Golden Tongue, Hand of Death, Heal, Mason's Boon, Mobility, Multimissile, Parry,
    Pierce, Protection, Skybolt, Slow, Speedart, Strength, Thunder's Voice,
    Understanding, Vigour, Warmth, Water Breath]
  timers: [Abacus, Beast Call, Becalm, Boon of Lasting Night, Chill, Clear Path,
    Darkwall, Detect, Extinguish, Ignite, Light, Lucky, Mindspeech, Push/Pull, Repair,
    Second Sight, Spirit Bane]
divine_spells:
  figures: [Absorption, Alter Target, Amplify, Beast Form, Berserk, Blessing,
    Breathe Water, Channel Strength, Consecrate, Crash of Thunder, Cure Disease/Poison,
    Dismiss Magic, Excommunicate, Fog, Gleam, Heal Body, Heal Mind, Heal Wound,
    Laughter, Lightning Strike, Meditate, Mindblast, Reflection, Regenerate Limb,
    Resurrect, Sever Spirit, Shield, Spirit Block, Sunspear, "True"]
  timers: [Aphrodisiac, Behold, Bless Crops, Call Winds, Clear Skies, Disarm,
    Dismiss Elemental, Ebb and Flow, Eclipse, Elemental Summoning, Evergreen, Exorcism,
    Extension, Fear, Illusion, Madness, Mindlink, Rain, Soul Sight, Sureshot]
sorcery_spells:
  figures: [Abjure, Attract, Castback, Damage Enhancement, Damage Resistance, Diminish,
    Enhance, Haste, Hinder, Neutralise Magic, Palsy, Protective Ward, Regenerate,
    Restoration, Shapechange, Smother, Spell Resistance, Spirit Resistance, Tap,
    Treat Wounds, Wrack]
  timers: [Animate, Banish, Dominate, Fly, Form/Set, Glow, Holdfast, Intuition,
    Mystic Vision, Phantom, Project, Sense, Telepathy, Teleport]
abilities:
  figures: [Battle Fury, Dead Eye, Deflecting Parry, Disease Immunity, Duellist,
    Empathic Wound, Heroic Aura, Linguist, Mighty Blow, Poison Immunity, Reincarnation,
    Severing Slash, Tireless]
  timers: [Arrow Cutting, Awesome Smash, Born to the Saddle, Defiant Leap, Loremaster,
    Sundering Strike, Wall Leaping]
