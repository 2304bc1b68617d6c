-- Version 1 of the library. Every row belongs to an owner.

CREATE TABLE owners (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE
) STRICT;

-- What lists and searches need. The records are apart, so that this table is quick to scan.
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    owner INTEGER NOT NULL,
    slot TEXT,                   -- the name of a game that is saved as it goes on
    digest INTEGER NOT NULL,     -- of the stored record, to find duplicates
    black_folded TEXT NOT NULL,  -- in lower case
    white_folded TEXT NOT NULL,
    day TEXT NOT NULL,           -- 2018-04-15, 2018-04, 2018 or empty
    outcome INTEGER NOT NULL,    -- 0 unfinished, 1 black won, 2 white won, 3 drawn
    size INTEGER NOT NULL
) STRICT;
CREATE INDEX games_by_owner ON games (owner);
CREATE INDEX games_by_digest ON games (owner, digest);
CREATE UNIQUE INDEX games_by_slot ON games (owner, slot) WHERE slot IS NOT NULL;

CREATE TABLE records (
    game INTEGER PRIMARY KEY,
    owner INTEGER NOT NULL,
    black TEXT NOT NULL,
    white TEXT NOT NULL,
    event TEXT NOT NULL,
    rule TEXT NOT NULL,
    moves INTEGER NOT NULL,
    variation_moves INTEGER NOT NULL,
    stored BLOB NOT NULL         -- a zstd frame of `Stored`, in records.proto
) STRICT;

-- Every position of every line, by a hash that is the same under the eight symmetries.
CREATE TABLE positions (
    owner INTEGER NOT NULL,
    key INTEGER NOT NULL,
    game INTEGER NOT NULL,
    PRIMARY KEY (owner, key, game)
) STRICT, WITHOUT ROWID;

-- What the engine has learnt from an owner's games, as the JSON of its book.
CREATE TABLE books (
    owner INTEGER PRIMARY KEY,
    json TEXT NOT NULL
) STRICT;
