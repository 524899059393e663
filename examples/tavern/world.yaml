# The Crooked Kettle. The map's named objects (bar, stage, bedOdo...) are entities here.
version: 1
seed: 12
clock: { dayLength: 720, start: "15:00" } # a game hour is 30 seconds
map: { tiled: public/village.tmj }

blackboard:
  name: ""
  bed: null
  gossip: []
relations: { talks: 0, drinks: 0, shows: 0 } # what each villager remembers of each player
shared: { music: false }
public: [name, bed] # all that a page can read; what a villager remembers stays on the server

interrupts:
  kinds:
    ServeCustomer: { tier: firm, weight: 0.95 }
    WatchJuggler: { tier: firm, weight: 0.8, agentCooldown: 5 }
    Dance: { weight: 0.75, agentCooldown: 10 }

lines:
  serve:
    - { when: "relations[listener].drinks == 0", text: One ale. The first is on the house! }
    - { text: "The usual, {listener.name ?? listener}?" }
  greet:
    - when: relations[listener].talks > 0
      text: "{listener}, back again! {gossip[(relations[listener].talks - 1) % len(gossip)]}"
    - { when: "relations[listener].shows > 0", text: "The juggler! I am {name}. Well met, {listener}." }
    - { text: "A new face! I am {name}. Well met, {listener}." }

trees:
  remember:
    params: { who: null, what: "'talks'" }
    root: { set: { "relations[who][what]": "relations[who][what] + 1" } }
  stroll: { goTo: "anyOf('stroll')", within: random(), play: idle, for: 2 + 4 * random() }

jobs:
  barkeep:
    shift: { from: "06:00", to: "00:30" }
    duties:
      - { name: tap a keg, steps: [{ goTo: kegs, look: [13.5, 3], play: work, for: 5 }] }
      - { name: wipe the bar, steps: [{ goTo: taps, look: bar, play: work, for: 9 }] }
      - name: serve
        on: ServeCustomer
        steps:
          - { goTo: taps, look: bar }
          - { say: serve, to: interrupt.data.customer }
          - { play: pour, for: 2 }
          - { use: remember, with: { who: interrupt.data.customer, what: "'drinks'" } }
  bard:
    shift: { from: "18:30", to: "22:30" }
    duties:
      - name: play
        steps:
          - { goTo: stage, look: [25, 8] }
          - sequence: [{ set: { shared.music: true } }, { play: lute, for: 30 }]
            finally: [{ set: { shared.music: false } }]
    offShift: [{ use: stroll }]
  farmer:
    shift: &day { from: "06:00", to: "18:00" }
    duties: [{ name: hoe, steps: [{ goTo: "anyOf('furrow')", play: hoe, for: 7 }] }]
  baker:
    shift: *day
    duties: [{ name: sell bread, steps: [{ goTo: stall, look: gate, play: work, for: 15 }] }]
  smith:
    shift: *day
    duties:
      - { name: heat, steps: [{ goTo: forge, look: [28.5, 13], play: work, for: 4 }] }
      - { name: strike, steps: [{ goTo: anvil, look: [29, 17.5], play: hammer, for: 12 }] }
  fisher:
    shift: *day
    duties: [{ name: fish, steps: [{ goTo: jetty, look: [36, 20.3], play: fish, for: 20 }] }]
  idler:
    shift: *day
    duties: [{ name: stroll, steps: [{ use: stroll }] }]

behaviours:
  # It outweighs the end of a job (0.3), and gives way to a job on shift (0.7) and to every interrupt.
  evening:
    priority: "hour >= 18 && hour < 23 ? 0.5 : 0"
    steps:
      - { goTo: bar, within: 1.5 * random() }
      - succeed: { waitForService: bar, timeout: 15 }
      - fallback: [{ useSlot: { tag: stool } }, { goTo: hearth, within: random(), look: [20, 2], play: drink, for: 10 }]
  # Marta's shift outweighs it until the bar shuts. A firm offer cannot cut a `seated` posture, so jugglers wake nobody.
  sleep:
    priority: "hour >= 23 || hour < 6 ? 0.6 : 0"
    electWhen: hour >= 23 || hour < 6
    steps: [{ goTo: bed, play: sleep, for: hours(7), posture: seated, when: hour >= 23 || hour < 6 }]
  # It never takes control, and only listens. Handlers run even while their agent is paused.
  chat:
    priority: 0
    on:
      greeted:
        - { say: greet, to: signal.player }
        - { use: remember, with: { who: signal.player } }

reactions:
  - on: WatchJuggler
    steps:
      - { use: remember, with: { who: interrupt.source, what: "'shows'" } }
      - { goTo: interrupt.source, within: 1.5 + random(), look: interrupt.source, play: clap, for: 6 }
  - on: Dance
    steps: [{ goTo: interrupt.target, look: interruptTarget, play: dance, for: 20 }]

archetypes:
  barkeep: { job: barkeep, speed: 2.4, behaviours: [sleep, chat], reactions: false }
  bard: { job: bard, speed: 2.2, behaviours: [sleep, chat] }
  farmer: { job: farmer, speed: 2.2, behaviours: &villager [sleep, evening, chat] }
  baker: { job: baker, speed: 2.2, behaviours: *villager }
  smith: { job: smith, speed: 2, behaviours: *villager }
  fisher: { job: fisher, speed: 2.2, behaviours: *villager }
  elder: { job: idler, speed: 1.5, behaviours: *villager }
  child: { job: idler, speed: 3.2, behaviours: *villager }

entities:
  - { id: bar, servicePoint: { kind: ServeCustomer, radius: 1.6 } }
  - id: stage
    marks: [floor, floor2, floor3, floor4, floor5]
    interestSpot: { kind: Dance, radius: 12, when: shared.music && self != finn, every: 1, again: 10 }
  - { id: floor, facing: 0 }
  - { id: floor2, facing: 270 }
  - { id: floor3, facing: 180 }
  - { id: floor4, facing: 300 }
  - { id: floor5, facing: 240 }
  - { id: stool, slots: &leftOfTable [{ facing: 0, do: &drink { play: drink, for: 20 } }] }
  - { id: stool2, slots: &rightOfTable [{ facing: 180, do: *drink }] }
  - { id: stool3, slots: *leftOfTable }
  - { id: stool4, slots: *rightOfTable }
  - { id: stool5, slots: *leftOfTable }
  - { id: stool6, slots: *rightOfTable }

agents:
  - id: marta
    archetype: barkeep
    at: taps
    blackboard: { name: Marta, bed: bedMarta, gossip: [Finn plays from half past six., Wipe your boots next time.] }
  - id: finn
    archetype: bard
    at: corner3
    blackboard: { name: Finn, bed: bedFinn, gossip: [Tonight's song is about you., What rhymes with turnip?] }
  - id: odo
    archetype: elder
    at: well
    blackboard: { name: Odo, bed: bedOdo, gossip: [I never forget a face., "I dug that well, you know."] }
  - id: pip
    archetype: child
    at: corner2
    blackboard: { name: Pip, bed: bedPip, gossip: [Can you juggle four?, Odo snores.] }
  - id: tilly
    archetype: baker
    at: stall
    blackboard: { name: Tilly, bed: bedTilly, gossip: [The rye is still warm., Have you seen my Pip?] }
  - id: bram
    archetype: smith
    at: anvil
    blackboard: { name: Bram, bed: bedBram, gossip: [Mind the sparks., I made that kettle crooked on purpose.] }
  - id: isla
    archetype: fisher
    at: jetty
    blackboard: { name: Isla, bed: bedIsla, gossip: [Hush. They can hear you., It was this big. Truly.] }
  - id: wren
    archetype: farmer
    at: furrow
    blackboard: { name: Wren, bed: bedWren, gossip: [A good year for pumpkins., The scarecrow outworks Hob.] }
  - id: hob
    archetype: farmer
    at: furrow6
    blackboard: { name: Hob, bed: bedHob, gossip: [Rain by morning. My knee says so., Is it six yet?] }
