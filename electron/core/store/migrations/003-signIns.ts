export const signIns: readonly string[] = [
  // `password_seal` is null until a key from before this version is first seen. `client_id` marks an OAuth grant.
  `ALTER TABLE {DBNICK}_toolroom_key
    ADD scope VARCHAR(10) NOT NULL DEFAULT 'full',
    ADD password_seal BINARY(32) NULL,
    ADD client_id VARCHAR(64) CHARACTER SET ascii NULL`,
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
];
