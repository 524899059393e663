# What each villager holds about each player.
relations: { met: false, friendship: 0, chatDay: null, giftDay: null }

interrupts:
  maxConcurrent: 0
  kinds:
    Talk: { tier: urgent, weight: 0.9, patience: 1, maxDuration: 90, replaces: [Chat, Dance, Watch] }
    Chat: { tier: firm, agentCooldown: 5 }

reactions:
  # A player has a word with a villager. Walking away ends it.
  - on: Talk
    decline:
      - { when: "!sees(interrupt.source)", reason: cannot see you }
    steps:
      - when: exists(interrupt.source) && distance(interrupt.source) < 4
        ask: greet
        look: interrupt.source
        play: talk
        choices:
          - { id: chat, text: How are things?, do: { use: chat } }
          - id: gift
            text: "This {listener.holding} is for you."
            when: listener.holding
            do: { use: takeGift }
          - { id: leave, text: Goodbye. }
        finally: [{ use: meet, with: { who: interrupt.source } }]
  # Two villagers stop for a word, and each learns what the other knows.
  - on: Chat
    when: "scheduled() != 'perform' && sees(interrupt.source)"
    steps: [{ talk: interrupt.source, lines: [reply] }]

trees:
  meet:
    params: { who: null }
    root: { succeed: { when: exists(who), set: { "relations[who].met": true } } }
  befriend:
    params: { by: 1 }
    root: { set: { "relations[listener].friendship": "min(10, relations[listener].friendship + by)" } }
  chat:
    - succeed:
        - check: relations[listener].chatDay != day
        - set: { "relations[listener].chatDay": day }
        - use: befriend
    - ask: smallTalk
      play: talk
      choices:
        - id: likes
          text: What would cheer you up?
          do: { ask: wish, play: talk, choices: [{ id: leave, text: I shall remember that. }] }
        - { id: leave, text: Goodbye. }
  takeGift:
    - { say: thanks, to: listener }
    - succeed:
        - check: relations[listener].giftDay != day
        - set: { "relations[listener].giftDay": day }
        - { use: befriend, with: { by: "listener.holding == likes ? 4 : 2" } }
        - { of: listener, set: { holding: null } }
    - { play: talk, for: 2 }
  gossip:
    succeed:
      - check: sees('villager')
      - chance: "knows('theft') ? 0.8 : 0.2"
      - { talk: "seen('villager')", invite: Chat, lines: [news], timeout: 12 }

lines:
  greet:
    - { when: "knows('theft', listener)", text: "I know what you took, {listener}." }
    - { when: "knows('arrest', listener)", text: "Keeping your hands to yourself today, {listener}?" }
    - { when: "relations[listener].friendship >= 5", text: "{listener}, my friend! I hoped you would come by." }
    - { when: "relations[listener].met", text: "{listener}, back again!" }
    - { text: "A new face! I am {name}. Well met, {listener}." }
  smallTalk:
    - &pip { when: "subjectOf('theft') == pip && self != pip", text: That Pip has been at the apples again! }
    - when: knows('theft') && subjectOf('theft') != listener && subjectOf('theft') != self
      text: &warning "Mind your purse. {subjectOf('theft')} is a thief!"
    - { when: self == marta, text: [Finn plays from seven., Wipe your boots next time.] }
    - { when: self == finn, text: [Tonight's song is about you., "What rhymes with turnip?"] }
    - { when: self == tilly, text: [The rye is still warm., Count your apples when my apprentice is about.] }
    - { when: self == pip, text: ["Can you juggle four?", Odo snores through the wall.] }
    - { when: self == odo, text: [I never forget a face., "I dug that well, you know."] }
    - { when: self == bram, text: [Mind the sparks., I made that kettle crooked on purpose.] }
    - { when: self == isla, text: [Hush. They can hear you., It was this big. Truly.] }
    - { when: self == kit, text: [Bram lets me make the nails now., It was Pip's idea.] }
    - { when: self == wren, text: [A good year for pumpkins., The scarecrow outworks Hob.] }
    - { when: self == hob, text: [Rain by morning. My knee says so., "Is it five yet?"] }
    - { when: self == dot, text: [The scarecrow is called Gerald., My own front door at last!] }
    - { when: self == nessa, text: [They bite best in the rain., Isla's fish grows every time she tells it.] }
    - { when: self == corin, text: [I went to sea once. Too wet., One boot so far today.] }
    - { when: self == bea, text: [Nessa has me mending nets., My lodger is a frog.] }
    - { when: self == edda, text: [My mother planted these trees., Market is on Tuesday. Come early.] }
    - { when: self == tam, text: [I never want to see another apple., I dance better after dark.] }
    - { when: self == juno, text: [Cabbages do not answer back., One day I shall see the city.] }
    - { when: self == sorrel, text: [Wood warms you twice., Not a word from Garth next door.] }
    - { when: self == garth, text: [Hm., "Good axe, this."] }
    - { when: self == greta, text: ["Nine to five, and never on Sunday.", I know how many jars there are.] }
    - { when: self == anselm, text: [The bees know me., Odo did not dig that well.] }
    - { when: self == mabel, text: ["I hear everything, dear.", Lark should be married by now.] }
    - { when: self == lark, text: ["Has Gran been asking about me?", Juno knows all about cabbages.] }
    - { when: self == hale, text: [All quiet. I like it quiet., "Sooner or later, everyone tells me."] }
    - { when: self == rook, text: [The night is the best of it., "Owls, mostly."] }
  wish: "Nobody ever brings me any {likes}."
  thanks:
    - { when: "relations[listener].giftDay == day", text: One gift a day is plenty. Keep it. }
    - { when: listener.holding == likes, text: "My favourite! Thank you, {listener}." }
    - { text: That is kind of you. }
  news:
    - *pip
    - { when: "knows('theft') && subjectOf('theft') != self", text: *warning }
    - { when: "shared.weather == 'rain'", text: "Wet enough for you, {listener.name}?" }
    - { when: "weekday == 'mon'", text: "Market tomorrow, {listener.name}." }
    - { text: ["Any news, {listener.name}?", "Have you heard Finn’s new song?", "You look well, {listener.name}."] }
  reply:
    - { text: [Well I never., So they say., You don’t say!] }
