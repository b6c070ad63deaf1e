const MARKS: readonly (readonly [start: string, whole: RegExp, what: string])[] = [
  ['MELBIS_DB_USER_', /^\w+\\?["']\s*[:,=]/, "a store's configuration, with its database password"],
  ['trk_', /^trk_[0-9a-f]{48}/, 'a Toolroom key'],
  ...['trs_', 'tra_', 'trr_'].map((start) => [start, /^\w{4}[0-9a-f]{48}/, 'a Toolroom sign-in'] as const),
  ['TOOLROOM_DB_URL', /^\w+\W+\w+:\/\/[^\s:@]+:[^\s@]+@/, 'a database address with its password'],
  ['PRIVATE KEY-----', /^/, 'a private key'],
];

/** A shorter password may be an ordinary word, which an innocent file holds too. */
const MIN_PASSWORD_LENGTH = 12;
const MARK_BYTES = 600;

/** Names the secret that a file's content holds, if it holds one. Its name does not matter, so a copy is caught too. */
export function secretIn(content: Uint8Array, databasePassword = ''): string | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  for (const encoding of ['utf8', 'utf16le'] as const) {
    const find = (text: string, from = 0): number => bytes.indexOf(Buffer.from(text, encoding), from);
    if (databasePassword.length >= MIN_PASSWORD_LENGTH && find(databasePassword) >= 0) return "the database's password";
    for (const [start, whole, what] of MARKS) {
      for (let at = find(start); at >= 0; at = find(start, at + 1))
        if (whole.test(bytes.toString(encoding, at, at + MARK_BYTES))) return what;
    }
  }
  return undefined;
}
