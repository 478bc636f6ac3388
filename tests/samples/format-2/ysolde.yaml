format: muster/1
system: dnet
name: Ysolde
talents:
  PER: 4
  AGI: 3
  DEX: 2
  FIT: 2
  INT: 1
  WIL: 1
  BOD: -1
  AUR: -2
species: Human
skills:
  Athletics:
    level: 4
  Medicine:
    level: 2
  Alertness:
    level: 5
    specialties:
      Ambushes: 3
  Combat, Ranged:
    level: 6
    specialties:
      Archery: 4
  Stealth:
    level: 5
    specialties:
      Hiding: 2
  Survival:
    level: 4
    specialties:
      Forest: 3
weapons:
- name: Bow
  kind: archery
  impact: 6
play:
  injury: 4
  experience: 5
advancement:
- skill: Stealth
