format: muster/1
system: legend
name: Alaric
age: 20
species: Troll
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
  styles:
  - Spear and Shield
  - Dagger
  - Sling
  advanced:
  - Lore (The Thunderer)
  name: Barbarian
profession:
  styles:
  - Spear and Shield
  - Dagger
  name: Soldier/Warrior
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
  id: 2
ledger:
  money:
    culture: Barbarian
    roll: 14
    rate: 20
rolls:
  money:
    total: 14
play:
  damage:
    head: 6
  fatigue: Wearied
  magic_points_spent: 3
  coins: 20 SP
advancement:
- skill: Sling
  points: 4
  how: Training
homebrew:
  species:
  - name: Troll
    natural_armour: 3
portrait: /9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAUDBAQEAwUEBAQFBQUGBwwIBwcHBw8LCwkMEQ8SEhEPERETFhwXExQaFRERGCEYGh0dHx8fExciJCIeJBweHx7/2wBDAQUFBQcGBw4ICA4eFBEUHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh4eHh7/wAARCAAQAAwDASIAAhEBAxEB/8QAHwAAAQUBAQEBAQEAAAAAAAAAAAECAwQFBgcICQoL/8QAtRAAAgEDAwIEAwUFBAQAAAF9AQIDAAQRBRIhMUEGE1FhByJxFDKBkaEII0KxwRVS0fAkM2JyggkKFhcYGRolJicoKSo0NTY3ODk6Q0RFRkdISUpTVFVWV1hZWmNkZWZnaGlqc3R1dnd4eXqDhIWGh4iJipKTlJWWl5iZmqKjpKWmp6ipqrKztLW2t7i5usLDxMXGx8jJytLT1NXW19jZ2uHi4+Tl5ufo6erx8vP09fb3+Pn6/8QAHwEAAwEBAQEBAQEBAQAAAAAAAAECAwQFBgcICQoL/8QAtREAAgECBAQDBAcFBAQAAQJ3AAECAxEEBSExBhJBUQdhcRMiMoEIFEKRobHBCSMzUvAVYnLRChYkNOEl8RcYGRomJygpKjU2Nzg5OkNERUZHSElKU1RVVldYWVpjZGVmZ2hpanN0dXZ3eHl6goOEhYaHiImKkpOUlZaXmJmaoqOkpaanqKmqsrO0tba3uLm6wsPExcbHyMnK0tPU1dbX2Nna4uPk5ebn6Onq8vP09fb3+Pn6/9oADAMBAAIRAxEAPwDyKiiivnD9NP/Z
