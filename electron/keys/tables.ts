/** Keys, sign-ins and failed attempts are in the database, so that any of several servers can answer a request. */
export const keyTables: readonly string[] = [
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_key (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    hash CHAR(64) CHARACTER SET ascii NOT NULL UNIQUE,
    user_id INT UNSIGNED NOT NULL,
    name VARCHAR(100) NOT NULL,
    hint CHAR(4) NOT NULL,
    issuer VARCHAR(100) NOT NULL,
    issued_at DATETIME NOT NULL,
    used_at DATETIME NULL,
    KEY (user_id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_session (
    hash CHAR(64) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    user_id INT UNSIGNED NOT NULL,
    password_seal CHAR(64) CHARACTER SET ascii NOT NULL,
    loopback_only TINYINT UNSIGNED NOT NULL,
    expires_at BIGINT UNSIGNED NOT NULL,
    KEY (expires_at)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // The columns are those that rate-limiter-flexible writes.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_attempt (
    \`key\` VARCHAR(255) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    points INT NOT NULL DEFAULT 0,
    expire BIGINT UNSIGNED
  ) ENGINE = InnoDB`,
];
