-- A store as version 1 wrote it. Every later release must open it, so this file never changes.
CREATE TABLE puzzles (id TEXT PRIMARY KEY, created REAL NOT NULL, picture TEXT, record BLOB NOT NULL);
CREATE TABLE pictures (id TEXT, page INTEGER, jpeg BLOB NOT NULL, PRIMARY KEY (id, page));
CREATE INDEX puzzles_by_picture ON puzzles (picture);
INSERT INTO pictures VALUES ('photo', 1, x'ffd8ff');
INSERT INTO puzzles VALUES ('pets', 1798000000, 'photo', compress('{
  "grid": "CAT\nÉ G", "words": ["CAT", "cat", "G"], "added_words": ["AT"], "title": "Our pets", "notes": ["A note."],
  "format": "report", "doubts": [[1, 2]], "page": 1, "directions": ["E", "S"], "first": true, "exact": true,
  "min_length": 3, "name": "pets", "noun": "pets", "hints": true, "picture": "photo", "pages": 1}'));
PRAGMA user_version = 1;
