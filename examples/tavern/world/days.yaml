shared: { weather: sun, market: false }

rules:
  - { at: 4am, do: [{ set: { shared.weather: "pick(['sun', 'sun', 'sun', 'rain'])" } }] }
  - { at: 7am, days: [tue], do: [{ set: { shared.market: true, shared.weather: "'sun'" } }] }
  - { at: 2pm, days: [tue], do: [{ set: { shared.market: false } }] }

trees:
  atHome: # Marta's is `marta_hearth`, as her bed is `marta_bed`
    - { goTo: self + '_hearth', look: self + '_mat', play: read, for: 10 + 10 * random() }
  stroll:
    - { goTo: "anyOf('square')", within: 1.5 * random(), play: idle, for: 3 + 6 * random() }
    - use: gossip
  browse:
    - { goTo: "anyOf('stallFront')", within: 1, play: talk, for: 4 + 6 * random() }
    - use: stroll
  workAt:
    params: { place: null, doing: work }
    root: { goTo: place, look: place, play: doing, for: 8 + 8 * random() }

# The first entry that holds is the one that is kept.
schedules:
  farmer:
    - &sleep { from: 10:30pm, to: 5:30am, at: self + '_bed', play: sleep, posture: seated, asleep: true }
    - &shelter { to: 6pm, when: "shared.weather == 'rain'", name: home, steps: [{ use: atHome }] }
    - &sell { when: shared.market && pitch != null, name: market, steps: [{ useSlot: { id: pitch } }] }
    - &browse { from: 9am, when: shared.market, name: market, steps: [{ use: browse }] }
    - &sunday { from: 9am, to: 5pm, days: [sun], name: stroll, steps: [{ use: stroll }] }
    - { from: 7am, to: 5pm, name: work, steps: [{ goTo: "anyOf('furrow')", play: hoe, for: 8 + 8 * random() }] }
    - &nightOut
      from: 6pm
      to: 11pm
      when: weekday == 'fri' || has(nightsOut, weekday)
      name: tavern
      steps: [{ use: atTheKettle }]
    - &home { name: home, steps: [{ use: atHome }] }
  picker:
    - *sleep
    - *shelter
    - *sell
    - *sunday
    - { from: 8am, to: 5:30pm, name: work, steps: [{ goTo: "anyOf('appleTree')", play: work, for: 8 + 8 * random() }] }
    - *nightOut
    - *home
  woodcutter:
    - *sleep
    - *shelter
    - *browse
    - *sunday
    - { from: 8am, to: 4:30pm, name: work, steps: [{ use: workAt, with: { place: "nearest('logs')", doing: hammer } }] }
    - *nightOut
    - *home
  fisher: # they bite best in the rain
    - { <<: *sleep, from: 10pm, to: 4:30am }
    - *browse
    - { from: 6am, to: 4pm, days: [mon-sat], name: work, steps: [{ useSlot: { tag: bank } }] }
    - *shelter
    - &afternoon { from: 2pm, to: 7pm, name: stroll, steps: [{ use: stroll }] }
    - *nightOut
    - *home
  smith:
    - *sleep
    - *sunday
    - from: 8am
      to: 6:30pm
      name: work
      steps: [{ use: workAt, with: { place: forge } }, { use: workAt, with: { place: anvil, doing: hammer } }]
    - *nightOut
    - *home
  baker:
    - *sleep
    - { from: 7am, to: 5pm, days: [mon-sat], name: work, steps: [{ useSlot: breadStall }] }
    - *shelter
    - *sunday
    - *nightOut
    - *home
  bard:
    - { <<: *sleep, from: 11:30pm, to: 10am }
    - { from: 7pm, to: 11pm, name: perform, at: stage, punctual: true, steps: [{ use: perform }] }
    - *shelter
    - *browse
    - *afternoon
    - *home
  elder:
    - { <<: *sleep, from: 9pm, to: 6:30am }
    - from: 10am
      to: 11:30am
      days: [mon, wed, fri]
      name: errand
      steps: [{ use: goShopping }, { use: stroll }, { use: stroll }]
    - { from: 1pm, to: 6pm, when: "shared.weather == 'rain'", name: tavern, steps: [{ use: atTheKettle }] }
    - *shelter
    - *browse
    - { from: 9am, to: 5:45pm, name: stroll, steps: [{ use: stroll }] }
    - *nightOut
    - *home
  apprentice: # more often in the square than at work
    - { <<: *sleep, from: 9pm, to: 7am }
    - *shelter
    - *browse
    - from: 8:30am
      to: 11am
      days: [mon-sat]
      name: work
      steps: [{ goTo: master, within: 1.5, look: master, play: work, for: 8 }]
    - { from: 3pm, to: 4pm, days: [thu], when: self == pip, name: pilfer, steps: [{ use: pilfer }] }
    - { from: 9am, to: 6:45pm, name: stroll, steps: [{ use: stroll }] }
    - *home
  innkeeper: # her job outweighs this from eleven, as the grocer's does from a quarter past eight
    - { <<: *sleep, from: midnight, to: 9:30am }
    - *home
  grocer:
    - { <<: *sleep, from: 10:30pm, to: 7:15am }
    - *shelter
    - *sunday
    - *nightOut
    - *home
  dayGuard:
    - { <<: *sleep, from: 9pm, to: 5am }
    - { from: 6am, to: 6pm, name: patrol, steps: [{ use: patrol }] }
    - *home
  nightGuard:
    - { <<: *sleep, from: 7am, to: 4pm }
    - { from: 6pm, to: 6am, name: patrol, steps: [{ use: patrol }] }
    - *home
