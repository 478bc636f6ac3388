# The choices of the adventurer in Legend's chapter 2.
format: muster/1
system: legend
name: Alaric
age: 20
characteristics:
  method: assign
  scores:
    STR: 12
    CON: 7
    SIZ: 14
    INT: 16
    POW: 14
    DEX: 13
    CHA: 10
culture:
  name: Barbarian
  advanced:
    - Lore (The Thunderer)
  styles:
    - Spear and Shield
    - Dagger
    - Sling
profession:
  name: Soldier
  styles:
    - Spear and Shield
    - Dagger
free_points:
  Athletics: 30
  Persistence: 30
  Resilience: 30
  Insight: 25
  Sling: 25
  Spear and Shield: 25
  First Aid: 20
  Lore (The Thunderer): 20
  Perception: 20
  Evade: 15
  Common Magic: 10
connections:
  - with: Lilina
    skill: Spear and Shield
  - with: Thrace
    skill: Survival
common_magic:
  Heal: 2
  Bladesharp: 2
  Vigour: 1
  Thunder's Voice: 1
armour:
  - piece: Hauberk
    material: Hard Leather
    gift: true
