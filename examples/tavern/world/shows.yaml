shared: { music: false }

interrupts:
  kinds:
    Dance: { agentCooldown: 20 }
    Watch: { tier: firm, weight: 0.8, agentCooldown: 5 }

relations: { tipDay: null }

entities:
  - id: stage
    marks: [floor, floor2, floor3, floor4, floor5]
    interestSpot:
      { kind: Dance, radius: 16, when: "shared.music && scheduled() == 'tavern'", every: 2, chance: 0.3, again: 20 }
  - { id: floor, facing: 0 }
  - { id: floor2, facing: 270 }
  - { id: floor3, facing: 180 }
  - { id: floor4, facing: 90 }
  - { id: floor5, facing: 90 }

trees:
  # One step, so that after any interrupt Finn goes back to the stage before he plays on.
  perform:
    sequence:
      - { goTo: stage, look: floor2 }
      - set: { shared.music: true }
      - { play: lute, for: hours(4) }
    finally: [{ set: { shared.music: false } }]

reactions:
  - on: Dance
    steps: [{ when: shared.music, goTo: interrupt.target, look: interruptTarget, play: dance, for: 20 }]
  # A player juggles. The game's server offers this to everyone near, and each tips once a day.
  - on: Watch
    when: sees(interrupt.source)
    steps:
      - { goTo: interrupt.source, within: 2.2, look: interrupt.source, play: clap, for: 5 }
      - check: exists(interrupt.source) && relations[interrupt.source].tipDay != day
      - set: { "relations[interrupt.source].tipDay": day }
      - { of: interrupt.source, set: { coins: (interrupt.source.coins ?? 0) + 1 } }
