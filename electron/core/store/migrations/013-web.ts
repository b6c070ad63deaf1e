export const web: readonly string[] = [
  // `unit` is a tool's address, and `host` is HOST or HOST:PORT as a URL spells it.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_web_host (
    unit VARCHAR(200) NOT NULL,
    host VARCHAR(260) NOT NULL,
    may_send TINYINT UNSIGNED NOT NULL,
    PRIMARY KEY (unit, host)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin`,
  // JSON: the requests that the call made, with secrets masked.
  'ALTER TABLE {DBNICK}_toolroom_call ADD web MEDIUMTEXT NULL',
];
