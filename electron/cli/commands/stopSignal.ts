import { interruption } from '../../base/interruption.ts';

/** Ends the process if it is still here after `graceMs`. The next Toolroom process clears up what it left. */
export function exitWithin(graceMs: number): void {
  setTimeout(() => {
    console.error('Toolroom could not finish in time, and stopped. Check that the database answers.');
    process.exit(1);
  }, graceMs).unref();
}

/** Aborts when the process is asked to stop, which it then does within `graceMs` whatever hangs. */
export function stopSignal(graceMs = 20_000): AbortSignal {
  const signal = interruption();
  signal.addEventListener('abort', () => exitWithin(graceMs));
  return signal;
}
