-- One row. It says what the database is for, and tells one solo process from the next.
CREATE TABLE installation (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  kind text NOT NULL CHECK (kind IN ('DEMO', 'SOLO', 'CLUSTER')),
  owner uuid
);

CREATE TABLE accounts (
  id uuid PRIMARY KEY,
  email text UNIQUE,
  external_id text UNIQUE,
  created_at timestamptz NOT NULL
);

CREATE TABLE sign_in_codes (
  email text PRIMARY KEY,
  code_hash bytea NOT NULL,
  tries_left integer NOT NULL,
  expires_at timestamptz NOT NULL
);

CREATE TABLE sessions (
  id uuid PRIMARY KEY,
  user_id uuid NOT NULL,
  generation integer NOT NULL,
  token_hash bytea NOT NULL,
  refreshed_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL
);
CREATE INDEX sessions_by_user ON sessions (user_id);

CREATE TABLE profiles (
  id uuid PRIMARY KEY,
  version bigint NOT NULL,
  active_at timestamptz NOT NULL,
  cell bigint, -- level-13 S2 cell; no finer location is stored anywhere
  birth_date date,
  min_age integer NOT NULL,
  max_age integer NOT NULL,
  max_distance_km integer NOT NULL,
  paused boolean NOT NULL,
  gender text,
  wanted_genders jsonb NOT NULL,
  name text,
  bio text NOT NULL,
  photos jsonb NOT NULL
) WITH (fillfactor = 90);

-- Written in the same transaction as the change it announces, and deleted once handled.
CREATE TABLE outbox (
  topic text NOT NULL,
  id bigint GENERATED ALWAYS AS IDENTITY,
  subject uuid NOT NULL,
  PRIMARY KEY (topic, id)
);

CREATE TABLE swipes (
  swiper uuid NOT NULL,
  target uuid NOT NULL,
  swiped_at timestamptz NOT NULL,
  expires_at timestamptz NOT NULL,
  liked boolean NOT NULL,
  PRIMARY KEY (swiper, target)
);
CREATE INDEX likes_received ON swipes (target, swiped_at) WHERE liked;

-- The likes of one group commit, kept until the reconciler has looked at them.
CREATE TABLE unchecked_likes (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  logged_at timestamptz NOT NULL DEFAULT clock_timestamp(),
  swipers uuid[] NOT NULL,
  targets uuid[] NOT NULL
);
-- Random ids do not compress.
ALTER TABLE unchecked_likes ALTER swipers SET STORAGE EXTERNAL, ALTER targets SET STORAGE EXTERNAL;

-- Active while closed_at is null. Rows are never deleted.
CREATE TABLE pairs (
  id uuid PRIMARY KEY,
  low uuid NOT NULL,
  high uuid NOT NULL,
  matched_at timestamptz,
  closed_at timestamptz,
  last_seq bigint NOT NULL DEFAULT 0,
  low_sent bigint NOT NULL DEFAULT 0, -- how many of the messages are low's
  low_read_seq bigint NOT NULL DEFAULT 0,
  low_read_count bigint NOT NULL DEFAULT 0, -- how many of high's messages low has read
  high_read_seq bigint NOT NULL DEFAULT 0,
  high_read_count bigint NOT NULL DEFAULT 0,
  CHECK (matched_at IS NOT NULL OR closed_at IS NOT NULL)
) WITH (fillfactor = 70); -- every message rewrites the row; room on the page spares the indexes
CREATE INDEX matches_of_low ON pairs (low, matched_at, id) WHERE closed_at IS NULL;
CREATE INDEX matches_of_high ON pairs (high, matched_at, id) WHERE closed_at IS NULL;

CREATE TABLE messages (
  pair_id uuid NOT NULL,
  seq bigint NOT NULL,
  low_sent bigint NOT NULL, -- pairs.low_sent as of this message, so unread counts need no counting
  sent_at timestamptz NOT NULL,
  sender uuid NOT NULL,
  client_id text COLLATE "C" NOT NULL,
  text text NOT NULL,
  PRIMARY KEY (pair_id, seq),
  UNIQUE (sender, pair_id, client_id)
);

CREATE TABLE blocks (
  blocker uuid NOT NULL,
  blocked uuid NOT NULL,
  blocked_at timestamptz NOT NULL,
  PRIMARY KEY (blocker, blocked)
);
CREATE INDEX blocks_newest_first ON blocks (blocker, blocked_at, blocked);
