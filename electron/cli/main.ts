import { CommanderError } from 'commander';
import type { RefusalCode } from '../../shared/util/refusal.ts';
import { toRefusal } from '../core/database/toRefusal.ts';
import { createProgram } from './program.ts';

const EXIT_REFUSED = 1;
const EXIT_USAGE = 2;
const NO_WAY_IN: readonly RefusalCode[] = ['no_connection', 'signed_out'];

// A reader such as `head` may leave early, and the store must still be closed properly.
process.stdout.on('error', () => {});

// Under ELECTRON_RUN_AS_NODE the arguments are laid out as Node's, which commander would not guess.
createProgram()
  .parseAsync(process.argv, { from: 'node' })
  .catch((error: unknown) => {
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : EXIT_USAGE;
    else {
      const refusal = toRefusal(error);
      console.error(refusal.message);
      process.exitCode = NO_WAY_IN.includes(refusal.code) ? EXIT_USAGE : EXIT_REFUSED;
    }
  });
