# Survival comes from both her culture and her profession.
format: muster/1
system: legend
name: Maren
characteristics:
  method: points
  scores: {INT: 17, POW: 16, CHA: 13, CON: 10, DEX: 9, SIZ: 8, STR: 7}
culture: {name: Nomad, common: Swim, styles: [Dagger, Sling], advanced: Lore (Herbs)}
profession: {name: Witch, advanced: Survival, magic: Sorcery (The Reed Book)}
free_points:
  Boating: 10
  Evade: 30
  Healing: 30
  Insight: 30
  Lore (Herbs): 30
  Manipulation: 30
  Persistence: 30
  Sorcery (The Reed Book): 30
  Staff: 30
grimoires:
  Sorcery (The Reed Book): [Smother, Telepathy]
