export const poolSteps: readonly string[] = [
  // For a step of a pool that ran as one: the entry that holds the record of its writes.
  'ALTER TABLE {DBNICK}_toolroom_call ADD pool_id BIGINT UNSIGNED NULL',
];
