export const records: readonly string[] = [
  // `holder` names the lock of the process at work on the call, until its writes are kept or taken back. `written` is
  // JSON with the counts of what it changed, and `record_bytes` is 0 once the rows themselves are gone.
  `ALTER TABLE {DBNICK}_toolroom_call
    ADD conversation VARCHAR(100) NOT NULL DEFAULT '',
    ADD approver VARCHAR(100) NOT NULL DEFAULT '',
    ADD holder CHAR(41) CHARACTER SET ascii NULL,
    ADD written MEDIUMTEXT NULL,
    ADD record_bytes BIGINT UNSIGNED NOT NULL DEFAULT 0,
    ADD undoes MEDIUMTEXT NULL,
    ADD undone_by BIGINT UNSIGNED NULL,
    ADD KEY by_conversation (conversation, at, id),
    ADD KEY by_holder (holder),
    ADD KEY by_record (record_bytes)`,
  // `body` is deflated JSON: a pending or a settled part, or the record's notes when `seq` is 0.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_part (
    call_id BIGINT UNSIGNED NOT NULL,
    seq INT UNSIGNED NOT NULL,
    made_at DATETIME(6) NOT NULL,
    table_name VARCHAR(64) NOT NULL,
    is_pending TINYINT UNSIGNED NOT NULL,
    low DOUBLE NOT NULL,
    high DOUBLE NOT NULL,
    added INT UNSIGNED NOT NULL,
    changed INT UNSIGNED NOT NULL,
    removed INT UNSIGNED NOT NULL,
    body LONGBLOB NOT NULL,
    PRIMARY KEY (call_id, seq),
    KEY (table_name, low, high)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_bin`,
  // Bytes of any length, in pieces that fit a packet.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_blob (
    owner VARCHAR(40) CHARACTER SET ascii NOT NULL,
    name VARCHAR(64) CHARACTER SET ascii NOT NULL,
    piece INT UNSIGNED NOT NULL,
    bytes MEDIUMBLOB NOT NULL,
    PRIMARY KEY (owner, name, piece)
  ) ENGINE = InnoDB`,
  // Settings that every process on the store shares. `value` is JSON.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_option (
    name VARCHAR(40) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    value VARCHAR(2000) NOT NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
