# Three bots in an arena, driven by conditional aborts. The higher a branch, the more it matters.

# The game may hit one with the signal `damaged` { by, amount }, or put down an entity tagged `grenade`.
seed: 11
blackboard: { health: 100, hitBy: null, attacker: null, target: null, ignored: [], searching: false, searchAt: null }

map:
  rows:
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "......##........##......"
    - "......##........##......"
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "......##........##......"
    - "......##........##......"
    - "........................"
    - "........................"
    - "........................"
    - "........................"

trees:
  # `both`: a grenade stops whatever is below, and the dodge ends as soon as the grenade has gone.
  nearGrenade:
    abort: both
    sequence:
      - check: nearest('grenade', distance(it) < 4) != null
      - { name: dodge, flee: "nearest('grenade')", until: 5, speed: 5 }

  # `lowerPriority`: a hit stops attacking and searching, but not the flight from an earlier hit.
  damaged:
    abort: lowerPriority
    sequence:
      - check: hitBy != null
      - set: { attacker: hitBy }
      - reset: [hitBy]
      - { emit: flinch, data: { by: attacker } }
      - fallback:
          - - check: health <= 30
            - chance: 0.7
            - { name: retreat, flee: attacker, until: 12, speed: 4 }
          # Ignoring the old target is what keeps two attackers from pulling it back and forth.
          - - check: attacker != target && !has(ignored, attacker)
            - succeed: [{ check: target != null }, { add: { ignored: target } }]
            - set: { searchAt: position(attacker), searching: true, target: null }

  attack:
    abort: both
    sequence:
      - check: sees(target) || target == null && seen('hostile', ignored) != null
      - set: { target: "target ?? seen('hostile', ignored)", searching: false }
      - { name: closeIn, chase: target, within: 6 }
      - { play: shoot, look: target, for: 0.5 + random() }
      - { signal: damaged, to: target, data: { by: self, amount: 10 } }

  search:
    fallback:
      - - check: searching
        - { name: search, goTo: searchAt, within: 2 }
        - reset: [searching]
      - - reset: [target, ignored]
        - { name: roam, goTo: "anyOf('waypoint')", play: scan, for: 1 }

behaviours:
  fight:
    priority: 1
    steps:
      - fallback: [{ use: nearGrenade }, { use: damaged }, { use: attack }, { use: search }]
    on:
      damaged: [{ set: { hitBy: signal.by, health: health - signal.amount } }]
  respawn:
    priority: "health <= 0 ? 2 : 0"
    electWhen: health <= 0
    steps:
      - { play: fall, for: 3 }
      - reset: all

archetypes:
  bot:
    behaviours: [fight, respawn]
    speed: 2.5
    faction: bots
    hostile: [bots]
    senses: { sight: { range: 10, angle: 140, memory: 2 } }

entities:
  - { id: north, at: [12, 1.5], tags: [waypoint] }
  - { id: east, at: [22.5, 8], tags: [waypoint] }
  - { id: south, at: [12, 14.5], tags: [waypoint] }
  - { id: west, at: [1.5, 8], tags: [waypoint] }

agents:
  - { id: red, archetype: bot, at: north }
  - { id: green, archetype: bot, at: east }
  - { id: blue, archetype: bot, at: west }
