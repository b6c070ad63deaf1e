export const guards: readonly string[] = [
  // By the command's id, so that a mark survives its renaming and its tool's move.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_ask_first (command_id INT UNSIGNED NOT NULL PRIMARY KEY) ENGINE = InnoDB`,
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_guard_log (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    at BIGINT UNSIGNED NOT NULL,
    author VARCHAR(100) NOT NULL,
    action VARCHAR(20) NOT NULL,
    subject VARCHAR(255) NOT NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // `shown` is JSON for the approver. The call itself, its rehearsed rows and its answer are blobs. `holder` names the
  // lock of whoever is running it, and `sum` tells a repeated call.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_held (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    revision INT UNSIGNED NOT NULL DEFAULT 1,
    state VARCHAR(10) NOT NULL DEFAULT 'waiting',
    at BIGINT UNSIGNED NOT NULL,
    expires_at BIGINT UNSIGNED NOT NULL,
    user_id INT UNSIGNED NOT NULL,
    client VARCHAR(100) NOT NULL,
    sum CHAR(64) CHARACTER SET ascii NOT NULL,
    shown MEDIUMBLOB NOT NULL,
    holder CHAR(41) CHARACTER SET ascii NULL,
    decided_by VARCHAR(100) NULL,
    reason VARCHAR(1000) NULL,
    is_cleared TINYINT UNSIGNED NOT NULL DEFAULT 0,
    KEY (state, expires_at),
    KEY (is_cleared, expires_at)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
