export const things: readonly string[] = [
  // `is_unread` is set until the call's things are in the two tables below. `line` and `partly_undone` are JSON, as the
  // journal's entries have them. `is_partial` marks an undo that left some things. `steps` lists a plain pool's calls.
  `ALTER TABLE {DBNICK}_toolroom_call
    ADD is_unread TINYINT UNSIGNED NOT NULL DEFAULT 0,
    ADD line MEDIUMTEXT NULL,
    ADD partly_undone VARCHAR(100) CHARACTER SET ascii NULL,
    ADD is_partial TINYINT UNSIGNED NOT NULL DEFAULT 0,
    ADD steps MEDIUMTEXT NULL,
    ADD request_id INT UNSIGNED NULL,
    ADD KEY by_unread (is_unread, id),
    ADD KEY by_request (request_id)`,
  'UPDATE {DBNICK}_toolroom_call SET is_unread = 1 WHERE record_bytes > 0 AND line IS NULL',
  // Which of 1,024 neighbouring things a call has changed: one bit each in `mask`, and their rows as deflated JSON.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_thing_call (
    table_name VARCHAR(64) NOT NULL,
    bucket BIGINT UNSIGNED NOT NULL,
    call_id BIGINT UNSIGNED NOT NULL,
    mask VARBINARY(128) NOT NULL,
    members LONGBLOB NOT NULL,
    PRIMARY KEY (call_id, table_name, bucket),
    KEY by_thing (table_name, bucket, call_id, mask)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin`,
  // Every thing that a kept record speaks of. `words` holds the names and articles that it has had, each on a line.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_thing (
    table_name VARCHAR(64) NOT NULL,
    id VARCHAR(120) NOT NULL,
    last_call BIGINT UNSIGNED NOT NULL,
    name VARCHAR(255) NOT NULL,
    code VARCHAR(255) NOT NULL,
    words VARBINARY(3000) NOT NULL,
    PRIMARY KEY (table_name, id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin`,
];
