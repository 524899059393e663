# The game's server makes a `theft` where a player steals. Those who see it tell a neighbour, and then the guard.
facts:
  theft: { opinion: -40, lasts: days(3), retold: 0.7 }
  arrest: { opinion: -10, lasts: days(2) }

blackboard: { mustReport: false, suspect: null }

entities:
  - { id: apples, blackboard: { loot: apple } }
  - { id: shop_honey, blackboard: { loot: honey } }

behaviours:
  report:
    priority: "mustReport && knows('theft') ? 1 : 0"
    electWhen: mustReport && knows('theft')
    on:
      learned:
        - check: signal.kind == 'theft' && signal.from == null && signal.about != self
        - { say: stopThief, to: signal.about }
        - set: { mustReport: "!sees('guard')" }
    steps:
      - succeed: { talk: "seen('villager')", invite: Chat, lines: [news], timeout: 8 }
      - succeed:
          - { chase: "nearest('guard', scheduled(it) == 'patrol')", within: 1.5, speed: 3.2, timeout: 60 }
          - { say: news, to: "nearest('guard')" }
          - tell: "nearest('guard')"
          - { play: talk, for: 2 }
      - reset: [mustReport]

  # A guard goes after the thief at once or, if she has left the village, as soon as she is back.
  arrest:
    priority: &wanted "scheduled() == 'patrol' && exists(suspect) && knows('theft', suspect) > 0"
    electWhen: *wanted
    on:
      learned:
        - check: signal.kind == 'theft'
        - set: { suspect: signal.about }
        - tell: all('guard')
      noticed: [{ when: "knows('theft', signal.id)", set: { suspect: signal.id } }]
    steps:
      - when: exists(suspect)
        sequence:
          - { chase: suspect, within: 1.5, speed: 3.6, timeout: 60 }
          - { say: halt, to: suspect }
          - fallback:
              - when: has(all('player'), suspect)
                ask: charge
                to: suspect
                play: guard
                timeout: 15
                choices:
                  - id: pay
                    text: Here are two coins.
                    when: listener.coins >= 2
                    do: { of: listener, set: { coins: listener.coins - 2 } }
                  - { id: confess, text: It was me. Take it back., do: { of: listener, set: { holding: null } } }
                  - { id: deny, text: It was not me!, do: &seize { of: suspect, set: { holding: null, coins: 0 } } }
              - *seize
          - { say: warning, to: suspect }
          - { forget: theft, about: suspect }
          - { fact: arrest, about: suspect, to: all('villager') }
          - { play: guard, for: 3 }

trees:
  # Pip's habit, which gives the guards work while nobody plays.
  pilfer:
    - { goTo: apples, look: apples, play: work, for: 1 }
    - { fact: theft, about: self }
    - { goTo: appleTree4, speed: 4, play: idle, for: hours(1) }
  patrol:
    - each: [beat, beat2, beat3, beat4, beat5, beat6]
      as: post
      do: { goTo: post, play: guard, for: 8 }

lines:
  stopThief: [{ text: [Thief!, I saw that!] }]
  halt: "Stop there, {listener.name ?? listener}!"
  charge: "I hear that you are a thief, {listener}. The fine is two coins."
  warning: Let that be the end of it.
