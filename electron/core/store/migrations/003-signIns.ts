export const signIns: readonly string[] = [
  // `password_seal` is null until a key from before this version is first seen. `session_code` is kept for an agent
  // that goes through Melbis's sequence over HTTP.
  `ALTER TABLE {DBNICK}_toolroom_key
    ADD scope VARCHAR(10) NOT NULL DEFAULT 'full',
    ADD password_seal BINARY(32) NULL,
    ADD session_code TEXT NULL`,
  // Some of these began with the factory password, and none says when it began. People sign in again.
  'DROP TABLE IF EXISTS {DBNICK}_toolroom_session',
  // Secrets that expire: sessions, and OAuth's codes and tokens. One that names a key ends with it.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_token (
    hash CHAR(64) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    user_id INT UNSIGNED NOT NULL,
    key_id INT UNSIGNED NULL,
    password_seal BINARY(32) NULL,
    detail TEXT NULL,
    expires_at BIGINT UNSIGNED NOT NULL,
    KEY (user_id),
    KEY (key_id),
    KEY (expires_at)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // Writes that some server has begun, so that none runs one that is sent again.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_request (
    hash CHAR(64) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    expires_at BIGINT UNSIGNED NOT NULL
  ) ENGINE = InnoDB`,
  // The tables of answers over HTTP, for `tool_rows`. `rows_before` and `rows_after` count line ends.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_rows (
    key_id INT UNSIGNED NOT NULL,
    call_name VARCHAR(20) CHARACTER SET ascii NOT NULL,
    table_hash CHAR(16) CHARACTER SET ascii NOT NULL,
    part INT UNSIGNED NOT NULL,
    rows_before INT UNSIGNED NOT NULL,
    rows_after INT UNSIGNED NOT NULL,
    size INT UNSIGNED NOT NULL,
    expires_at BIGINT UNSIGNED NOT NULL,
    jsonl MEDIUMBLOB NOT NULL,
    PRIMARY KEY (key_id, call_name, table_hash, part),
    KEY (expires_at)
  ) ENGINE = InnoDB`,
];
