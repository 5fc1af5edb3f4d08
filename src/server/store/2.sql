ALTER TABLE contest ADD COLUMN is_announced INTEGER NOT NULL DEFAULT 0;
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
