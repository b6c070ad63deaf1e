import { safeStorage } from 'electron';
import type { Secrets } from '../host/platform.ts';

const isLinux = process.platform === 'linux';

/** The system's keyring. Linux without one would encrypt with a key that everyone knows, so there it gives nothing. */
export function keyringSecrets(): Secrets | undefined {
  if (isLinux && ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())) return undefined;
  return {
    async encrypt(text) {
      const sealed = await safeStorage.encryptStringAsync(text);
      // The mark of that same known key, to which Chromium falls back when the keyring stays locked.
      if (isLinux && sealed.toString('latin1', 0, 3) === 'v10') throw new Error('The keyring is not available.');
      return sealed.toString('base64');
    },
    decrypt: async (sealed) => (await safeStorage.decryptStringAsync(Buffer.from(sealed, 'base64'))).result,
  };
}
