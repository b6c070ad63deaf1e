export const peopleTables: readonly string[] = [
  `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_people_log (
    id INT UNSIGNED NOT NULL AUTO_INCREMENT PRIMARY KEY,
    logged_at DATETIME NOT NULL,
    author_id INT UNSIGNED NOT NULL,
    author VARCHAR(100) NOT NULL,
    action VARCHAR(20) NOT NULL,
    subject VARCHAR(255) NOT NULL,
    detail MEDIUMTEXT NOT NULL
  ) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`,
];
