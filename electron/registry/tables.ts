export const historyTables: readonly string[] = [
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_change_set (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    state CHAR(10) NOT NULL,
    KEY (state)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
