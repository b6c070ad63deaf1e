/**
 * `state` is `writing` while a save is under way, then `saved` or `undone`; `files` is an undone save whose files wait
 * for a process that has the live folder. `record` is a gzipped `SaveRecord`.
 */
export const historyTables: readonly string[] = [
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_change_set (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    state CHAR(10) NOT NULL,
    user_id INT UNSIGNED NOT NULL,
    author VARCHAR(360) NOT NULL,
    saved_at DATETIME NOT NULL,
    summary VARCHAR(255) NOT NULL,
    row_count INT UNSIGNED NOT NULL,
    file_count INT UNSIGNED NOT NULL,
    reverts INT UNSIGNED NULL,
    token VARCHAR(40) NULL,
    record LONGBLOB NOT NULL,
    KEY (state),
    KEY (reverts),
    KEY (token)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
