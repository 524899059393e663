# Two guards and a prowler. A guard fights what it sees, searches for what it remembers, and otherwise patrols.
seed: 3
blackboard: { foe: null, bolts: 2, firstPost: null, secondPost: null }

map:
  rows:
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "........................"
    - "##########...###########"
    - "........................"
    - "........................"

trees:
  patrol:
    params: { from: null, to: null }
    root:
      forever:
        - each: [from, to]
          as: post
          do: { name: patrol, goTo: post, play: lookAround, for: 2 }

  # A weapon is a tree for one attack. The guard runs whichever is in its socket.
  crossbow:
    select:
      # `graceful`: told to stop, a reload still gets its time.
      - when: bolts == 0
        play: reload
        for: 2
        graceful: 2
        finally: [{ check: outcome == 'success' }, { set: { bolts: 2 } }]
      # `commit`: the shot is fired whatever the guard sees meanwhile, as when it turns its back to make room.
      - commit: true
        sequence:
          - fallback: [{ check: distance(foe) >= 4 }, { name: backOff, flee: foe, until: 5, speed: 3 }]
          - { play: shoot, look: foe, for: 1 }
          - set: { bolts: bolts - 1 }
          - { emit: bolt, data: { at: foe } }
  sword:
    - { name: closeIn, chase: foe, speed: 3 }
    - { play: slash, look: foe, for: 1, commit: true }

jobs:
  guard:
    duties:
      - steps:
          - select:
              - name: fight
                when: sees('hostile')
                sequence: [{ set: { foe: "seen('hostile')" } }, { socket: weapon }]
              - name: investigate
                when: remembers('hostile')
                sequence:
                  - { name: follow, goTo: "lastKnown('hostile')", speed: 3 }
                  - { task: search, with: { giveUpAfter: 8 } } # search.ts
              - { use: patrol, with: { from: firstPost, to: secondPost } }
  prowler:
    duties:
      - steps:
          - { play: lurk, for: 15 }
          - { name: sneak, goTo: [11.5, 4.5], play: snoop, for: 4 }
          - { name: escape, goTo: [23.5, 9.5], speed: 8, play: hide, for: 15 }

archetypes:
  guard:
    job: guard
    hostile: [bandits] # a player whose `faction` is bandits will do too
    senses: { sight: { range: 7, angle: 160, memory: 20 } }
  prowler: { job: prowler, faction: bandits }

entities:
  - { id: well, at: [2.5, 2.5] }
  - { id: keep, at: [9.5, 2.5] }
  - { id: stable, at: [14.5, 2.5] }
  - { id: tower, at: [21.5, 2.5] }

agents:
  - id: archer
    archetype: guard
    at: well
    blackboard: { firstPost: keep, secondPost: well }
    sockets: { weapon: { use: crossbow } }
  - id: knight
    archetype: guard
    at: tower
    blackboard: { firstPost: stable, secondPost: tower }
    sockets: { weapon: { use: sword } }
  - { id: prowler, archetype: prowler, at: [23.5, 9.5] }
