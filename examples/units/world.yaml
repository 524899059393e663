# Units of a strategy game, which boot, build, and flee when they are hit: three behaviours and their elections.

# Hit one with the signal `damaged` { from: [x, y] }.
blackboard: { booted: false, threat: null, site: null }

map:
  rows:
    - "...................."
    - "...................."
    - "...................."
    - "...................."
    - "...................."
    - ".........###........"
    - ".........###........"
    - "...................."
    - "...................."
    - "...................."
    - "...................."
    - "...................."

behaviours:
  # It outweighs everything until it has run. The end of a run calls an election, so it hands over.
  boot:
    priority: "booted ? 0 : 1000"
    steps:
      - { play: powerUp, for: 2 }
      - set: { booted: true }

  build:
    priority: "nearest('site', it.progress < 10) != null ? 10 : 0"
    activate: [{ emit: toolsOut }]
    deactivate: [{ emit: toolsAway }]
    steps:
      - set: { site: "nearest('site', it.progress < 10)" }
      - { goTo: site, within: 1, play: hammer, for: 4 }
      - { set: { progress: "min(site.progress + 1, 10)" }, of: site }

  # Every behaviour hears every signal. This one cannot give orders while another has control, so it calls an election.
  flee:
    priority: "threat != null ? 100 : 0"
    on:
      damaged: [{ set: { threat: signal.from } }, { elect: true }]
    steps:
      - { name: run, flee: threat, until: 8, speed: 4, finally: [{ reset: [threat] }] }
      - { play: catchBreath, for: 2 }

archetypes:
  worker: { behaviours: [boot, build, flee], speed: 2, radius: 0.3 }

entities:
  - { id: barracks, at: [6, 4], tags: [site], blackboard: { progress: 0 } }
  - { id: mill, at: [14, 9], tags: [site], blackboard: { progress: 0 } }
  - { id: wall, at: [4, 10], tags: [site], blackboard: { progress: 0 } }

agents:
  - { id: worker1, archetype: worker, at: [1, 4] }
  - { id: worker2, archetype: worker, at: [18, 9] }
