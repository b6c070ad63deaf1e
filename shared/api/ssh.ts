import type { Progress } from './method.ts';

export const STOCK_FOLDER = '/var/melbis/www';

export const SSH_STEPS = ['signIn', 'findStore', 'copy', 'start'] as const;

/** Only `copy` counts, in bytes, and it is left out where the host has the bundle. */
export type SshProgress = Progress & { step: (typeof SSH_STEPS)[number] };
