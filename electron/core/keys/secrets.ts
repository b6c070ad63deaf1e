import { randomBytes } from 'node:crypto';

/** The prefixes tell a server where to look, and a secret scanner what it has found. */
export const KEY_PREFIX = 'trk_';
export const SESSION_PREFIX = 'trs_';
export const ACCESS_PREFIX = 'tra_';

/** 192 random bits, so that keeping its plain SHA-256 leaves nothing to guess. */
export function newSecret(prefix: string): string {
  return prefix + randomBytes(24).toString('hex');
}
