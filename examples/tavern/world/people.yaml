blackboard:
  name: ""
  nightsOut: [] # at the Kettle. On Friday everyone goes
  pitch: null # a stall on market day
  master: null # whom an apprentice helps
  likes: null

archetypes:
  villager:
    speed: 2.2
    radius: 0.42
    stagger: hours(1) # each keeps their schedule a little late, by a time of their own
    tags: [villager]
    senses: { sight: { range: 9, angle: 360, memory: 0 } }
    behaviours: [report]
  keyholder: { extends: villager, stagger: 0, blackboard: { hasKeys: true } }
  innkeeper: { extends: keyholder, job: innkeeper, schedule: innkeeper, speed: 2.4 }
  grocer: { extends: keyholder, job: grocer, schedule: grocer }
  bard: { extends: villager, schedule: bard, stagger: 0 }
  baker: { extends: villager, schedule: baker }
  smith: { extends: villager, schedule: smith, speed: 2 }
  farmer: { extends: villager, schedule: farmer }
  fisher: { extends: villager, schedule: fisher }
  picker: { extends: villager, schedule: picker, speed: 2.3 }
  woodcutter: { extends: villager, schedule: woodcutter, speed: 2.1 }
  elder: { extends: villager, schedule: elder, speed: 1.6 }
  apprentice: { extends: villager, schedule: apprentice, speed: 3 }
  guard: { extends: keyholder, tags: [villager, guard], behaviours: [arrest] }
  dayGuard: { extends: guard, schedule: dayGuard }
  nightGuard: { extends: guard, schedule: nightGuard }

# biome-ignore format: one villager to a line
agents:
  # The Kettle, the shop, the oven and the forge
  - { id: marta, archetype: innkeeper, at: taps, blackboard: { name: Marta, likes: honey } }
  - { id: finn, archetype: bard, at: corner3, blackboard: { name: Finn, likes: ribbon } }
  - { id: greta, archetype: grocer, at: shop_till, blackboard: { name: Greta, nightsOut: [thu, sat], likes: ribbon } }
  - { id: tilly, archetype: baker, at: breadStall, blackboard: { name: Tilly, nightsOut: [mon, wed], likes: honey } }
  - { id: bram, archetype: smith, at: [15.5, 15.5], blackboard: { name: Bram, nightsOut: [mon, tue, sat], likes: cheese } }

  # The field and the orchard
  - { id: wren, archetype: farmer, at: furrow, blackboard: { name: Wren, pitch: stall, nightsOut: [mon, sat], likes: ribbon } }
  - { id: edda, archetype: picker, at: appleTree, blackboard: { name: Edda, pitch: stall2, nightsOut: [mon, thu], likes: honey } }
  - { id: tam, archetype: picker, at: appleTree5, blackboard: { name: Tam, pitch: stall3, nightsOut: [tue, thu, sat], likes: cheese } }
  - { id: hob, archetype: farmer, at: furrow6, blackboard: { name: Hob, nightsOut: [mon, tue, wed, sun], likes: cheese } }
  - { id: juno, archetype: farmer, at: furrow8, blackboard: { name: Juno, nightsOut: [wed, sun], likes: ribbon } }
  - { id: lark, archetype: farmer, at: furrow10, blackboard: { name: Lark, nightsOut: [mon, thu, sat], likes: apple } }

  # The pond and the woodpile
  - { id: isla, archetype: fisher, at: bank, blackboard: { name: Isla, nightsOut: [mon, thu], likes: ribbon } }
  - { id: nessa, archetype: fisher, at: bank2, blackboard: { name: Nessa, nightsOut: [tue, sun], likes: apple } }
  - { id: corin, archetype: fisher, at: bank3, blackboard: { name: Corin, nightsOut: [mon, wed, sat], likes: cheese } }
  - { id: sorrel, archetype: woodcutter, at: [39.5, 21.5], blackboard: { name: Sorrel, nightsOut: [mon, wed], likes: apple } }
  - { id: garth, archetype: woodcutter, at: [43.5, 21.5], blackboard: { name: Garth, nightsOut: [tue, sun], likes: honey } }

  # The old and the young
  - { id: odo, archetype: elder, at: corner, blackboard: { name: Odo, nightsOut: [mon, thu, sat], likes: cheese } }
  - { id: anselm, archetype: elder, at: corner7, blackboard: { name: Anselm, nightsOut: [tue, wed], likes: apple } }
  - { id: mabel, archetype: elder, at: corner8, blackboard: { name: Mabel, nightsOut: [mon, sun], likes: honey } }
  - { id: pip, archetype: apprentice, at: corner2, blackboard: { name: Pip, master: tilly, likes: apple } }
  - { id: kit, archetype: apprentice, at: corner4, blackboard: { name: Kit, master: bram, likes: honey } }
  - { id: dot, archetype: apprentice, at: corner5, blackboard: { name: Dot, master: wren, likes: ribbon } }
  - { id: bea, archetype: apprentice, at: corner6, blackboard: { name: Bea, master: nessa, likes: apple } }

  # The watch
  - { id: hale, archetype: dayGuard, at: beat, blackboard: { name: Hale, likes: cheese } }
  - { id: rook, archetype: nightGuard, at: rook_bed, blackboard: { name: Rook, likes: honey } }
