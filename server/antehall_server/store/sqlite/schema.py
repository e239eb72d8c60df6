"""The tables. `records` holds the key-value store, and `listed` the public rooms."""

SCHEMA_FORMAT = 1

SCHEMA = f"""
BEGIN;
CREATE TABLE rooms (code TEXT PRIMARY KEY, version INTEGER, epoch TEXT, expires_at INTEGER);
CREATE INDEX rooms_by_expiry ON rooms (expires_at);
CREATE TABLE fields (
    code TEXT REFERENCES rooms ON DELETE CASCADE, name TEXT, value BLOB, PRIMARY KEY (code, name)
) WITHOUT ROWID;
CREATE TABLE log (
    code TEXT REFERENCES rooms ON DELETE CASCADE, version INTEGER, entry BLOB,
    PRIMARY KEY (code, version)
) WITHOUT ROWID;
CREATE TABLE processes (process TEXT PRIMARY KEY, alive_until INTEGER);
CREATE TABLE tracked (process TEXT, code TEXT, PRIMARY KEY (process, code)) WITHOUT ROWID;
CREATE TABLE records (name TEXT PRIMARY KEY, value BLOB, expires_at INTEGER);
CREATE INDEX records_by_expiry ON records (expires_at);
CREATE TABLE listed (code TEXT PRIMARY KEY, created_at INTEGER);
CREATE INDEX listed_by_age ON listed (created_at);
PRAGMA user_version = {SCHEMA_FORMAT};
COMMIT;
"""
