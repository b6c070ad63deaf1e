export const storefront: readonly string[] = [
  // Each write gives its table's row a new token, so that a refresh which began before the write leaves the row queued.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_stale (
    table_name VARCHAR(64) NOT NULL PRIMARY KEY,
    token CHAR(36) NOT NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // One row. `problem` is why the last refresh failed.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_storefront (
    id TINYINT UNSIGNED NOT NULL PRIMARY KEY,
    address VARCHAR(500) NOT NULL DEFAULT '',
    problem VARCHAR(20) NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  'INSERT IGNORE INTO {DBNICK}_toolroom_storefront (id) VALUES (1)',
];
