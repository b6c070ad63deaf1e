/** Rows lie in order of time, and each key ends in that order, so that any page is one short range. */
export const journalTables: readonly string[] = [
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_call (
    at BIGINT UNSIGNED NOT NULL,
    id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT,
    caller_id INT UNSIGNED NOT NULL,
    user_id INT UNSIGNED NOT NULL,
    door VARCHAR(10) NOT NULL,
    client VARCHAR(100) NOT NULL,
    unit VARCHAR(100) NOT NULL,
    command VARCHAR(100) NOT NULL,
    params VARCHAR(2000) NOT NULL,
    is_cut TINYINT UNSIGNED NOT NULL,
    attachments INT UNSIGNED NOT NULL,
    rehearsed TINYINT UNSIGNED NOT NULL,
    verdict VARCHAR(20) NOT NULL,
    reason VARCHAR(1000) NOT NULL,
    ms FLOAT NOT NULL,
    PRIMARY KEY (at, id),
    UNIQUE KEY (id),
    KEY (caller_id, at, id),
    KEY (user_id, at, id),
    KEY (unit, at, id),
    KEY (command, at, id),
    KEY (door, at, id),
    KEY (rehearsed, at, id),
    KEY (verdict, at, id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
