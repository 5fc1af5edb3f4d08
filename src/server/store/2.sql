ALTER TABLE contest ADD COLUMN is_announced INTEGER NOT NULL DEFAULT 0;
ALTER TABLE contest ADD COLUMN announced_start INTEGER;
ALTER TABLE contest ADD COLUMN announced_end INTEGER;
ALTER TABLE contest ADD COLUMN ended INTEGER;

-- Why the organiser disqualified it.
ALTER TABLE authors ADD COLUMN reason TEXT;
ALTER TABLE submissions ADD COLUMN reason TEXT;

CREATE INDEX submissions_by_challenge ON submissions (challenge, author);

CREATE TABLE challenges (
  id TEXT PRIMARY KEY,
  metric TEXT NOT NULL, -- as `score` in challenge.toml
  digest TEXT,
  basis TEXT
) STRICT;

-- Each row is an unbroken run of readings of the root in which a challenge was served.
CREATE TABLE stints (
  challenge TEXT NOT NULL,
  first_reading INTEGER NOT NULL,
  last_reading INTEGER NOT NULL
) STRICT;
CREATE INDEX stints_by_challenge ON stints (challenge);

CREATE TABLE former_ids (id TEXT PRIMARY KEY, challenge TEXT NOT NULL) STRICT;

-- The optional files and folders that the contest has been served from, relative to the root.
CREATE TABLE known_files (path TEXT PRIMARY KEY) STRICT;

-- The passes that stand only because the machine could not judge them again.
CREATE TABLE postponed (
  submission INTEGER PRIMARY KEY REFERENCES submissions,
  cause TEXT NOT NULL
) STRICT;

CREATE TABLE notices (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  time INTEGER NOT NULL,
  kind TEXT NOT NULL,
  author INTEGER REFERENCES authors, -- null if it is for everyone
  challenge TEXT,
  submission INTEGER REFERENCES submissions,
  message TEXT NOT NULL
) STRICT;
CREATE INDEX notices_by_author ON notices (author, challenge);
