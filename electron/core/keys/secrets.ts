import { createHash, randomBytes } from 'node:crypto';

/** The prefixes tell a server where to look, and a secret scanner what it has found. */
export const KEY_PREFIX = 'trk_';
export const SESSION_PREFIX = 'trs_';
export const ACCESS_PREFIX = 'tra_';

export function newSecret(prefix: string): string {
  return prefix + randomBytes(24).toString('hex');
}

/** A secret is 192 random bits, so a fast hash leaves nothing to guess. */
export function hashOf(secret: string): string {
  return createHash('sha256').update(secret).digest('hex');
}
