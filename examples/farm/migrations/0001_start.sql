CREATE TABLE players (id TEXT PRIMARY KEY, session TEXT NOT NULL UNIQUE);

-- `id` is the handler's id for the event, so a repeat of one sale adds no row.
CREATE TABLE sales (id TEXT PRIMARY KEY, player TEXT NOT NULL, eggs INTEGER NOT NULL, coins INTEGER NOT NULL);
CREATE INDEX sales_by_player ON sales (player);
