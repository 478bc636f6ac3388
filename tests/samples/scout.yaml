format: muster/1
system: dnet
name: Ysolde
species: Human
talents: {PER: 4, AGI: 3, DEX: 2, FIT: 2, INT: 1, WIL: 1, BOD: -1, AUR: -2}
skills:
  Athletics: 4
  Medicine: 2
  Alertness:
    level: 5
    specialties: {Ambushes: 3}
  Combat, Ranged:
    level: 6
    specialties: {Archery: 4}
  Stealth:
    level: 5
    specialties: {Hiding: 2}
  Survival:
    level: 4
    specialties: {Forest: 3}
