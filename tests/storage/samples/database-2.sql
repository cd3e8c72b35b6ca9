-- A database of version 2, as SQLite dumps it. Never edit it: add a sample for each new version.
BEGIN TRANSACTION;
CREATE TABLE keys (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        digest BLOB NOT NULL,
        holder INTEGER NOT NULL,
        PRIMARY KEY (table_id, digest)
    ) WITHOUT ROWID;
INSERT INTO "keys" VALUES('87626484b79eaecbd7b90a6af7c269b2',X'36BAC2F17CD10947A8E0B209DC5AA2C03E5E588F68E263D7EA4EEB5681CA7495',0);
INSERT INTO "keys" VALUES('87626484b79eaecbd7b90a6af7c269b2',X'442CA879B7681A37D4B607146B640D2D633AF5EB394CAE8E366429E62162BC6D',1);
CREATE TABLE steps (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        number INTEGER NOT NULL,
        action TEXT NOT NULL,
        version INTEGER NOT NULL,
        PRIMARY KEY (table_id, number)
    ) WITHOUT ROWID;
INSERT INTO "steps" VALUES('87626484b79eaecbd7b90a6af7c269b2',0,'roll 6 ignore',1);
INSERT INTO "steps" VALUES('87626484b79eaecbd7b90a6af7c269b2',1,'move red large b1',2);
CREATE TABLE tables (
        id TEXT PRIMARY KEY,
        game TEXT NOT NULL,
        at_home INTEGER NOT NULL,  -- created on the server's own machine
        setup TEXT NOT NULL,
        company TEXT NOT NULL,
        version INTEGER NOT NULL,
        revision INTEGER NOT NULL,
        steps INTEGER NOT NULL,
        turn INTEGER NOT NULL,
        player INTEGER,
        winner INTEGER,
        updated REAL NOT NULL
    );
INSERT INTO "tables" VALUES('87626484b79eaecbd7b90a6af7c269b2','ubuild',1,'{"game":"ubuild","options":{"players":2,"colors":["red","yellow"],"maze":{"name":"Standard","size":6,"sorry":["c3","c4","d3","d4"],"white":["a2-a3","a4-b4","b2-c2","b4-b5","b6-c6","c1-c2","d1-e1","d5-d6","d5-e5","e2-e3","e3-f3","f4-f5"],"red":{"home":"a1","walls":["a1-b1","d4-d5","d4-e4"]},"blue":{"home":"a6","walls":["a5-a6","d2-d3","d3-e3"]},"yellow":{"home":"f6","walls":["b3-c3","c2-c3","e6-f6"]},"green":{"home":"f1","walls":["b4-c4","c4-c5","f1-f2"]}},"barricades":false,"fast":false,"two_sets":false,"blue_die":[1,2,3,4,5,6],"red_die":["wall","wall","wall","claw","claw","ignore"],"claw_chance":0.75},"seed":"44da0cf6adaa13c933cb756c5fd71de6d01a0ed063bab584fe35ee960c578ff4","checkable":true,"fresh_maze":null}','{"seats":[{"color":"red","given_name":"Ada","holder":0,"bot":null},{"color":"yellow","given_name":"Bo","holder":1,"bot":null}],"settings":{"claw":"skill","speed":"instant","hints":false,"win_bar":false},"rematch":null}',2,3,2,1,0,NULL,1.79816385523003029818e+09);
CREATE INDEX keys_by_digest ON keys (digest, holder);
COMMIT;
PRAGMA user_version = 2;
