import type { Preferences } from '../../shared/api/host.ts';

/** What only the desktop app can do. A browser's host has none of it. */
export type Desktop = {
  /** Absent where the system has no keyring, and then no password is saved. */
  secrets?: Secrets;
  /** Brings the native menu and title bar into line. */
  applyPreferences(preferences: Preferences): void;
  /** Brings the window to the front, which its page cannot do. */
  raise(): void;
  pickFolder(): Promise<string | null>;
  /** Asks where to save a file of this name. */
  pickSavePath(name: string): Promise<string | null>;
};

export type Secrets = { encrypt(text: string): Promise<string>; decrypt(sealed: string): Promise<string> };
