-- A like and a pass have a cell each, so that when they race neither overwrites the other.
CREATE TABLE IF NOT EXISTS swipes (
  swiper uuid,
  target uuid,
  liked_at timestamp,
  passed_at timestamp,
  PRIMARY KEY (swiper, target)
) WITH read_repair = 'BLOCKING' AND compaction = {'class': 'LeveledCompactionStrategy'};

CREATE TABLE IF NOT EXISTS likes_received (
  target uuid,
  swiper uuid,
  liked_at timestamp,
  PRIMARY KEY (target, swiper)
) WITH read_repair = 'BLOCKING';

-- A pair's state and its conversation share a partition, because a condition cannot span two.
-- Only conditional statements write here.
CREATE TABLE IF NOT EXISTS pairs (
  id uuid,
  low uuid STATIC,
  high uuid STATIC,
  matched_at timestamp STATIC,
  closed_at timestamp STATIC,
  closure uuid STATIC,
  last_seq bigint STATIC,
  low_sent bigint STATIC,
  last_sender uuid STATIC,
  last_text text STATIC,
  last_sent_at timestamp STATIC,
  low_read_seq bigint STATIC,
  low_read_count bigint STATIC,
  high_read_seq bigint STATIC,
  high_read_count bigint STATIC,
  low_block_version bigint STATIC,
  low_blocked_at timestamp STATIC,
  high_block_version bigint STATIC,
  high_blocked_at timestamp STATIC,
  -- A message is the row (seq, ''). The row (0, side and client id) claims that id for it.
  seq bigint,
  claim text,
  sender uuid,
  client_id text,
  text text,
  sent_at timestamp,
  low_sent_so_far bigint,
  claimed_seq bigint,
  claimed_by uuid,
  PRIMARY KEY (id, seq, claim)
) WITH read_repair = 'BLOCKING' AND compaction = {'class': 'LeveledCompactionStrategy'};

-- Ids in these lists are blobs, which sort by their bytes. A uuid would sort by its version first.
CREATE TABLE IF NOT EXISTS matches_by_user (
  owner uuid,
  at timestamp,
  id blob,
  PRIMARY KEY (owner, at, id)
) WITH CLUSTERING ORDER BY (at DESC, id DESC);

CREATE TABLE IF NOT EXISTS blocks (
  owner uuid,
  at timestamp,
  id blob,
  PRIMARY KEY (owner, at, id)
) WITH CLUSTERING ORDER BY (at DESC, id DESC);
