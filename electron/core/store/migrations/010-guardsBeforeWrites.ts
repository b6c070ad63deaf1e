export const guardsBeforeWrites: readonly string[] = [
  // The key that asked. Its requests end with it.
  'ALTER TABLE {DBNICK}_toolroom_held ADD key_id INT UNSIGNED NULL',
  // What each job of an agent has changed without asking, for as long as the row limit counts it.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_unasked (
    id CHAR(36) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    user_id INT UNSIGNED NOT NULL,
    at BIGINT UNSIGNED NOT NULL,
    row_count INT UNSIGNED NOT NULL
  ) ENGINE = InnoDB`,
];
