# The village of the Crooked Kettle.
version: 1
seed: 12
clock: { dayLength: 720, start: "14:00" } # a game hour is 30 seconds, and the first day is a Monday

include:
  - world/people.yaml # who lives here
  - world/places.yaml # maps, doors and furniture
  - world/days.yaml # schedules, the weather and market day
  - world/trade.yaml # the bar and the shop
  - world/talk.yaml # conversations, gifts and gossip
  - world/shows.yaml # music and juggling
  - world/theft.yaml # witnesses and the guards

# The keys of a player, which the world and the game's server both write.
blackboard: { coins: 0, holding: null, pastime: null, until: 0, enteredAt: null }

# All that a page can read.
public: [name, sign, loot, weather, market, friendship, coins, holding, pastime, until, enteredAt]
