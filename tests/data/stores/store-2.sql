-- A store as version 2 wrote it. Every later release must open it, so this file never changes.
CREATE TABLE puzzles (id TEXT PRIMARY KEY, created REAL NOT NULL, picture TEXT, record BLOB NOT NULL);
CREATE TABLE pictures (id TEXT, page INTEGER, jpeg BLOB NOT NULL, PRIMARY KEY (id, page));
CREATE INDEX puzzles_by_picture ON puzzles (picture);
CREATE TABLE versions (id TEXT PRIMARY KEY, created REAL NOT NULL, family TEXT NOT NULL, maker TEXT);
CREATE TABLE contents (
        version TEXT NOT NULL, number INTEGER NOT NULL, puzzle TEXT NOT NULL, PRIMARY KEY (version, number)
    ) WITHOUT ROWID;
CREATE TABLE progress (
        family TEXT PRIMARY KEY, done INTEGER NOT NULL, total INTEGER NOT NULL, updated REAL NOT NULL, problem TEXT
    );
CREATE INDEX versions_by_family ON versions (family);
CREATE INDEX contents_by_puzzle ON contents (puzzle);
CREATE TRIGGER version_deleted AFTER DELETE ON versions BEGIN
        DELETE FROM contents WHERE version = old.id;
        DELETE FROM progress WHERE family = old.family
            AND NOT EXISTS (SELECT 1 FROM versions WHERE family = old.family);
    END;
CREATE TRIGGER content_deleted AFTER DELETE ON contents BEGIN
        DELETE FROM puzzles WHERE id = old.puzzle AND NOT EXISTS (SELECT 1 FROM contents WHERE puzzle = old.puzzle);
    END;
CREATE TRIGGER puzzle_deleted AFTER DELETE ON puzzles BEGIN
        DELETE FROM pictures WHERE id = old.picture AND NOT EXISTS (SELECT 1 FROM puzzles WHERE picture = old.picture);
    END;
INSERT INTO pictures VALUES ('scan', 1, x'ffd8ff');
INSERT INTO versions VALUES ('book', 1798000000, 'family', 'maker');
INSERT INTO progress VALUES ('family', 2, 9, 1798000000, 'page 3 is damaged.');
INSERT INTO contents VALUES ('book', 1, 'record 1');
INSERT INTO puzzles VALUES ('record 1', 1798000000, 'scan', compress('
  {"grid": "I\uffffJS\nAX", "words": ["ijs", "aijx"], "added_words": [], "title": "Winter", "notes": [["warning",
  "A warning."], ["routine", "A routine note."], ["edit", "The grid was edited."], ["doubt", "A doubt."]],
  "format": "report", "doubts": [[1, 1]], "doubtful_words": ["ijs"], "doubtful_list": true, "places": [99, 99,
  [[20, 20], [60, 20], [20, 60], [60, 60]], [["ijs", [40, 90, 30, 8]]]], "page": 1, "directions": ["E", "N", "NE",
  "NW", "S", "SE", "SW", "W"], "first": false, "exact": false, "min_length": null, "bends": true, "check": true,
  "name": "book", "noun": "movies", "hints": false, "picture": "scan", "pages": 0}'));
INSERT INTO contents VALUES ('book', 2, 'record 2');
INSERT INTO puzzles VALUES ('record 2', 1798000000, NULL, compress('
  {"grid": "CAT", "words": ["cat"], "added_words": [], "title": "Pets", "notes": [], "format": "report",
  "doubts": [], "doubtful_words": [], "doubtful_list": false, "places": null, "page": 1, "directions": ["E", "N",
  "NE", "NW", "S", "SE", "SW", "W"], "first": false, "exact": false, "min_length": null, "bends": false,
  "check": false, "name": "book", "noun": "movies", "hints": false, "picture": null, "pages": 0}'));
PRAGMA user_version = 2;
