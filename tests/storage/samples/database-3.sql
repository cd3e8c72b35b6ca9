-- A database of version 3, as SQLite dumps it. Never edit it: add a sample for each new version.
BEGIN TRANSACTION;
CREATE TABLE household_pages (
        household TEXT NOT NULL,
        name TEXT NOT NULL,
        text TEXT NOT NULL,
        PRIMARY KEY (household, name)
    ) WITHOUT ROWID;
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','about','{"key":"0e53aae2eabd575555371f862cb885ff20472caced1f5e8fc80291b2f03dcab6","token":"8b9ac6c30141e0fe47ba57aedd4164843d9120152e9cdab08fb61d8fd60631ac","minutes_east":0}');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','latest','[{"id":"3e935773a7fbaa78dddda93604418e02","at":1798209800.696,"month":"2026-12","game":"shakin","seats":[{"member":"b41632d54867af4c1e3769e356cb9923"},{"member":"d4dd322729a93f10948c03b8da0f28a4"}],"winner":1,"evened":false,"box":true}]');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','members','[{"id":"b41632d54867af4c1e3769e356cb9923","name":"Ada","face":"bear","removed":false,"changed":1798209800.531,"aliases":[]},{"id":"d4dd322729a93f10948c03b8da0f28a4","name":"Bo","face":"lion","removed":false,"changed":1798209800.536,"aliases":[]}]');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','result/3/e935773a7fbaa78dddda93604418e02','{"id":"3e935773a7fbaa78dddda93604418e02","at":1798209800.696,"month":"2026-12","game":"shakin","seats":[{"member":"b41632d54867af4c1e3769e356cb9923"},{"member":"d4dd322729a93f10948c03b8da0f28a4"}],"winner":1,"evened":false,"box":true}');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','sizes','{"stamp":"DzoMhnOa6VXg31zMporMco2YjqAj7AzJ","bytes":{"topic/b41632d54867af4c1e3769e356cb9923.stars":19}}');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','topic/b41632d54867af4c1e3769e356cb9923.stars','{"one":[3.0,"3"]}');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','totals/2026-12','{"kept":1,"games":1,"played b41632d54867af4c1e3769e356cb9923":1,"played d4dd322729a93f10948c03b8da0f28a4":1,"won d4dd322729a93f10948c03b8da0f28a4":1,"beat d4dd322729a93f10948c03b8da0f28a4 b41632d54867af4c1e3769e356cb9923 shakin plain":1}');
INSERT INTO "household_pages" VALUES('5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a','totals/all','{"kept":1,"games":1,"played b41632d54867af4c1e3769e356cb9923":1,"played d4dd322729a93f10948c03b8da0f28a4":1,"won d4dd322729a93f10948c03b8da0f28a4":1,"beat d4dd322729a93f10948c03b8da0f28a4 b41632d54867af4c1e3769e356cb9923 shakin plain":1}');
INSERT INTO "household_pages" VALUES('server','at home','"5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a"');
CREATE TABLE keys (
        table_id TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
        digest BLOB NOT NULL,
        holder INTEGER NOT NULL,
        PRIMARY KEY (table_id, digest)
    ) WITHOUT ROWID;
INSERT INTO "keys" VALUES('87626484b79eaecbd7b90a6af7c269b2',X'36BAC2F17CD10947A8E0B209DC5AA2C03E5E588F68E263D7EA4EEB5681CA7495',0);
INSERT INTO "keys" VALUES('87626484b79eaecbd7b90a6af7c269b2',X'442CA879B7681A37D4B607146B640D2D633AF5EB394CAE8E366429E62162BC6D',1);
INSERT INTO "keys" VALUES('87626484b79eaecbd7b90a6af7c269b2',X'8B9AC6C30141E0FE47BA57AEDD4164843D9120152E9CDAB08FB61D8FD60631AC',0);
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
INSERT INTO "tables" VALUES('87626484b79eaecbd7b90a6af7c269b2','ubuild',1,'{"game":"ubuild","options":{"players":2,"colors":["red","yellow"],"maze":{"name":"Standard","size":6,"sorry":["c3","c4","d3","d4"],"white":["a2-a3","a4-b4","b2-c2","b4-b5","b6-c6","c1-c2","d1-e1","d5-d6","d5-e5","e2-e3","e3-f3","f4-f5"],"red":{"home":"a1","walls":["a1-b1","d4-d5","d4-e4"]},"blue":{"home":"a6","walls":["a5-a6","d2-d3","d3-e3"]},"yellow":{"home":"f6","walls":["b3-c3","c2-c3","e6-f6"]},"green":{"home":"f1","walls":["b4-c4","c4-c5","f1-f2"]}},"barricades":false,"fast":false,"two_sets":false,"blue_die":[1,2,3,4,5,6],"red_die":["wall","wall","wall","claw","claw","ignore"],"claw_chance":0.75},"seed":"44da0cf6adaa13c933cb756c5fd71de6d01a0ed063bab584fe35ee960c578ff4","checkable":true,"fresh_maze":null}','{"seats":[{"color":"red","given_name":"Ada","holder":0,"bot":null,"has_twin":false,"wins":0,"household":"5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a5a","member":"b41632d54867af4c1e3769e356cb9923"},{"color":"yellow","given_name":"Bo","holder":1,"bot":null,"has_twin":false,"wins":0,"household":null,"member":null}],"settings":{"claw":"skill","speed":"instant","hints":false,"win_bar":false},"rematch":null,"linked":null,"is_copy":false,"is_imported":false}',2,4,2,1,0,NULL,1.79820980068833851817e+09);
CREATE INDEX keys_by_digest ON keys (digest, holder);
CREATE INDEX household_pages_again ON household_pages (household, name, text);
COMMIT;
PRAGMA user_version = 3;
