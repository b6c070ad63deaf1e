export const queries: readonly string[] = [
  // The owner's word on a column, where it differs from what the column's name suggests.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_hidden (
    table_name VARCHAR(64) NOT NULL,
    column_name VARCHAR(64) NOT NULL,
    is_hidden TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (table_name, column_name)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin`,
  // The id 0 stands for engine_db_execute, which asks first until the owner says otherwise.
  'INSERT IGNORE INTO {DBNICK}_toolroom_ask_first VALUES (0)',
];
