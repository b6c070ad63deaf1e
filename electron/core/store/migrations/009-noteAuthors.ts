export const noteAuthors: readonly string[] = [
  // A mark for each save, since two may leave the same text. A person's save in the window has `call_id` 0.
  'ALTER TABLE {DBNICK}_toolroom_note_mark DROP PRIMARY KEY, ADD PRIMARY KEY (note_id, digest, call_id)',
];
