-- Photos being added or deleted, kept until their files are known to agree with the profile.
CREATE TABLE photo_journal (
  noted_at timestamptz NOT NULL,
  owner uuid NOT NULL,
  photo uuid NOT NULL,
  PRIMARY KEY (noted_at, owner, photo)
);
