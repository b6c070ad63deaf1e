export const cancelTable = `CREATE TABLE IF NOT EXISTS {DBNICK}_toolroom_cancel (
  request_id CHAR(36) NOT NULL,
  user_id INT UNSIGNED NOT NULL,
  expires_at BIGINT UNSIGNED NOT NULL,
  PRIMARY KEY (request_id, user_id)
) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4`;
