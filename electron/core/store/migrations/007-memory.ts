export const memory: readonly string[] = [
  // Which agent saved which text of a note. `digest` is of that text, so the mark follows it through undo and revert.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_note_mark (
    note_id INT UNSIGNED NOT NULL,
    digest INT UNSIGNED NOT NULL,
    call_id BIGINT UNSIGNED NOT NULL,
    user_id INT UNSIGNED NOT NULL,
    client VARCHAR(100) NOT NULL,
    at BIGINT UNSIGNED NOT NULL,
    PRIMARY KEY (note_id, digest)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // Derived from agent_repo_store, and rebuilt if it is emptied.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_topic_total (
    topic_id INT UNSIGNED NOT NULL PRIMARY KEY,
    records INT UNSIGNED NOT NULL,
    last_id BIGINT UNSIGNED NOT NULL
  ) ENGINE = InnoDB`,
];
