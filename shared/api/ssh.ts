import type { Progress } from './method.ts';

export const STOCK_FOLDER = '/var/melbis/www';

export const SSH_STEPS = ['signIn', 'findStore', 'pull', 'copy', 'start'] as const;

/** Only `copy` counts, in bytes. It is left out where the host has the bundle, and `pull` unless Docker lacks its image. */
export type SshProgress = Progress & { step: (typeof SSH_STEPS)[number] };
