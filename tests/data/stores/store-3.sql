-- A book, and a version of it with the first puzzle's answers hidden, as 8d7bea3 stored them.
PRAGMA user_version = 3;
BEGIN TRANSACTION;
CREATE TABLE contents (
        version TEXT NOT NULL, number INTEGER NOT NULL, puzzle TEXT NOT NULL, PRIMARY KEY (version, number)
    ) WITHOUT ROWID;
INSERT INTO "contents" VALUES('5Sbpz8SNl0-BN0nwgoR47A',2,'B5VWAHhpfXvTpPEl3FdKgQ');
INSERT INTO "contents" VALUES('_qohtOoOvxNgQepge7ZO7w',2,'B5VWAHhpfXvTpPEl3FdKgQ');
INSERT INTO "contents" VALUES('_qohtOoOvxNgQepge7ZO7w',1,'cxT5F3_soWiZ13r8j7aYQw');
INSERT INTO "contents" VALUES('5Sbpz8SNl0-BN0nwgoR47A',1,'hlGDzQH2ZFubyB5NxDR2yw');
CREATE TABLE pictures (id TEXT, page INTEGER, jpeg BLOB NOT NULL, PRIMARY KEY (id, page));
CREATE TABLE progress (family TEXT PRIMARY KEY, done INTEGER NOT NULL, total INTEGER NOT NULL, problem TEXT);
CREATE TABLE puzzles (id TEXT PRIMARY KEY, created REAL NOT NULL, picture TEXT, record BLOB NOT NULL);
INSERT INTO "puzzles" VALUES('hlGDzQH2ZFubyB5NxDR2yw',1.79887719512629365922e+09,NULL,compress('{"rows": ["CATXW", "OQQQO", "WQQQC"], "flipped": false, "words": ["cat", "cow", "emu"], "added_words": [], "listed_twice": [], "mended": [], "ignored": [], "reference": true, "left_out": [], "title": "", "notes": [], "format": "report", "doubts": {"cells": [], "words": [], "list": false, "grid": []}, "places": null, "page": 1, "corrected": [], "list_picture": null, "origin": 1, "options": {"directions": "N,NE,E,SE,S,SW,W,NW", "min_length": "", "language": "en"}, "name": "", "noun": "", "hints": false, "picture": null, "pages": 0, "only_list_pictured": false, "printing": ["both", 1, "a4", "words", false, false, null, ""]}'));
INSERT INTO "puzzles" VALUES('B5VWAHhpfXvTpPEl3FdKgQ',1.79887719512634468082e+09,NULL,compress('{"rows": ["HARE", "MOLE"], "flipped": false, "words": ["hare", "mole"], "added_words": [], "listed_twice": [], "mended": [], "ignored": [], "reference": true, "left_out": [], "title": "", "notes": [], "format": "report", "doubts": {"cells": [], "words": [], "list": false, "grid": []}, "places": null, "page": 1, "corrected": [], "list_picture": null, "origin": 1, "options": {"directions": "N,NE,E,SE,S,SW,W,NW", "min_length": "", "language": "en"}, "name": "", "noun": "", "hints": false, "picture": null, "pages": 0, "only_list_pictured": false, "printing": ["both", 1, "a4", "words", false, false, null, ""]}'));
INSERT INTO "puzzles" VALUES('cxT5F3_soWiZ13r8j7aYQw',1.79887719513393616677e+09,NULL,compress('{"rows": ["CATXW", "OQQQO", "WQQQC"], "flipped": false, "words": ["cat", "cow", "emu"], "added_words": [], "listed_twice": [], "mended": [], "ignored": [], "reference": true, "left_out": [], "title": "", "notes": [], "format": "report", "doubts": {"cells": [], "words": [], "list": false, "grid": []}, "places": null, "page": 1, "corrected": [], "list_picture": null, "origin": 1, "options": {"directions": "N,NE,E,SE,S,SW,W,NW", "min_length": "", "language": "en"}, "name": "", "noun": "", "hints": true, "picture": null, "pages": 0, "only_list_pictured": false, "printing": ["both", 1, "a4", "words", false, false, null, ""]}'));
CREATE TABLE versions (id TEXT PRIMARY KEY, created REAL NOT NULL, family TEXT NOT NULL, maker TEXT);
INSERT INTO "versions" VALUES('5Sbpz8SNl0-BN0nwgoR47A',1.79887719512596750259e+09,'kib1WMepuZyyWx6Eyae2nQ','ef82baaf14ca0afff825f951d9e9ce492300cc9d7c6761ace65cb52515d13118');
INSERT INTO "versions" VALUES('_qohtOoOvxNgQepge7ZO7w',1.79887719513381814963e+09,'kib1WMepuZyyWx6Eyae2nQ','ef82baaf14ca0afff825f951d9e9ce492300cc9d7c6761ace65cb52515d13118');
CREATE INDEX puzzles_by_picture ON puzzles (picture);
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
COMMIT;
