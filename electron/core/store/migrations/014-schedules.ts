export const schedules: readonly string[] = [
  // `work` is JSON. `next_at` is NULL while it is paused, and `planned_at` is what the clock said when it was set.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_schedule (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    name VARCHAR(80) NOT NULL,
    cron VARCHAR(200) NOT NULL,
    user_id INT NOT NULL,
    work MEDIUMTEXT NOT NULL,
    next_at BIGINT NULL,
    planned_at BIGINT NOT NULL,
    UNIQUE KEY by_name (name)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4 COLLATE = utf8mb4_unicode_520_ci`,
  // A row is the claim on a run. `due_at` is NULL for one that a person started, and `problem` is a wording as JSON.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_schedule_run (
    id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    schedule_id INT UNSIGNED NOT NULL,
    due_at BIGINT NULL,
    at BIGINT NOT NULL,
    conversation VARCHAR(100) NOT NULL,
    verdict VARCHAR(20) NOT NULL,
    reason TEXT NOT NULL,
    problem TEXT NULL,
    request_id INT UNSIGNED NULL,
    UNIQUE KEY by_due (schedule_id, due_at),
    KEY by_schedule (schedule_id, id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // When each kind of process that runs schedules last looked for due ones, in seconds by the database's clock.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_runner (
    kind VARCHAR(10) NOT NULL PRIMARY KEY,
    seen_at BIGINT NOT NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
