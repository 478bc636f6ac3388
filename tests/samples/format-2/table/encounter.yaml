format: muster/1
system: legend
name: At the ford
loot:
- 50 SP
round: 1
turn: Goblin 1
sides:
  Party:
  - name: Alaric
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
    stance:
      actions: 3
      initiative: 13
  Foes:
  - name: Goblin 1
    creature:
      kind: Goblin
      characteristics:
        STR: 4
        CON: 15
        SIZ: 9
        INT: 12
        POW: 8
        DEX: 13
        CHA: 6
      body: Humanoid
      wears: Soft Leather
      bare:
      - head
      - right_arm
      - left_arm
      skills:
        Athletics: 38
        Brawn: 21
        Evade: 45
        Perception: 49
        Persistence: 21
        Resilience: 42
        Stealth: 61
      attacks:
      - weapon: Short Sword
        skill: 33
      - weapon: Buckler
        skill: 33
      - weapon: Sling
        skill: 40
      traits:
        Night Sight: Treats partial darkness as daylight, and darkness as partial
          darkness.
    notes: Brave in a mob and in the dark, and ready to bargain the moment it is neither.
    stance:
      actions: 4
      initiative: 14
      automatic: true
      hands:
        right_arm: Short Sword
        left_arm: Buckler
  - name: Goblin 2
    creature:
      kind: Goblin
      characteristics:
        STR: 10
        CON: 12
        SIZ: 8
        INT: 11
        POW: 8
        DEX: 14
        CHA: 2
      body: Humanoid
      wears: Soft Leather
      bare:
      - head
      - right_arm
      - left_arm
      skills:
        Athletics: 45
        Brawn: 26
        Evade: 47
        Perception: 48
        Persistence: 21
        Resilience: 36
        Stealth: 61
      attacks:
      - weapon: Short Sword
        skill: 40
      - weapon: Buckler
        skill: 40
      - weapon: Sling
        skill: 42
      traits:
        Night Sight: Treats partial darkness as daylight, and darkness as partial
          darkness.
    play:
      damage:
        chest: 2
      conditions:
      - name: prone
    notes: Brave in a mob and in the dark, and ready to bargain the moment it is neither.
    stance:
      actions: 4
      initiative: 20
      automatic: true
      hands:
        right_arm: Short Sword
        left_arm: Buckler
  - name: Wolf
    creature:
      kind: Beast
      characteristics:
        STR: 11
        CON: 12
        SIZ: 10
        INT: 5
        POW: 10
        DEX: 19
      movement: 12
      body: Quadruped
      armour: 1
      skills:
        Athletics: 69
        Brawn: 35
        Evade: 48
        Perception: 70
        Persistence: 45
        Resilience: 48
        Stealth: 54
        Track: 69
      attacks:
      - name: Bite
        skill: 54
        damage: 1D6
        size: M
        reach: T
        natural: true
        manoeuvres:
        - Grip
        - Bleed
      traits:
        Keen Nose: Can follow a trail, or find someone hidden, by scent alone.
    notes: One holds your eye while the rest of the pack comes round behind.
    hidden: true
    stance:
      actions: 2
      initiative: 20
      hidden: true
      automatic: true
