export const firstRelease: readonly string[] = [
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_lock (
    holder CHAR(41) CHARACTER SET ascii NOT NULL,
    table_name CHAR(100) NOT NULL,
    user_id INT UNSIGNED NOT NULL,
    from_time DATETIME NOT NULL,
    PRIMARY KEY (holder, table_name, user_id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // `state` is `writing` while a save is under way, then `saved` or `undone`; `files` is an undone save whose files wait
  // for a process that has the live folder. `record` is a gzipped `SaveRecord`.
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
  // Rows lie in order of time, and each key ends in that order, so that any page is one short range.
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
  // Keys, sign-ins and failed attempts are in the database, so that any of several servers can answer a request.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_key (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    hash CHAR(64) CHARACTER SET ascii NOT NULL UNIQUE,
    user_id INT UNSIGNED NOT NULL,
    name VARCHAR(100) NOT NULL,
    hint CHAR(4) NOT NULL,
    issuer VARCHAR(100) NOT NULL,
    issued_at DATETIME NOT NULL,
    used_at DATETIME NULL,
    KEY (user_id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_session (
    hash CHAR(64) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    user_id INT UNSIGNED NOT NULL,
    password_seal CHAR(64) CHARACTER SET ascii NOT NULL,
    loopback_only TINYINT UNSIGNED NOT NULL,
    expires_at BIGINT UNSIGNED NOT NULL,
    KEY (expires_at)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  // The columns are those that rate-limiter-flexible writes.
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_attempt (
    \`key\` VARCHAR(255) CHARACTER SET ascii NOT NULL PRIMARY KEY,
    points INT NOT NULL DEFAULT 0,
    expire BIGINT UNSIGNED
  ) ENGINE = InnoDB`,
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_people_log (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    logged_at DATETIME NOT NULL,
    author_id INT UNSIGNED NOT NULL,
    author VARCHAR(100) NOT NULL,
    action VARCHAR(20) NOT NULL,
    subject VARCHAR(255) NOT NULL,
    detail MEDIUMTEXT NOT NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_cancel (
    request_id CHAR(36) NOT NULL,
    user_id INT UNSIGNED NOT NULL,
    expires_at BIGINT UNSIGNED NOT NULL,
    PRIMARY KEY (request_id, user_id)
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
