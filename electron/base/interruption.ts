import { constants } from 'node:os';

/** npm passes on the Ctrl+C that the terminal has already delivered, so a repeat this soon is the same one. */
const ECHO_MS = 1000;

/** Aborts when the process is asked to stop, and leaves it to finish. Asking again later ends it at once. */
export function interruption(): AbortSignal {
  const asked = new AbortController();
  let askedAt = Number.POSITIVE_INFINITY;
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) {
    // Never `once`: the exit hook of proper-lockfile kills the process when it finds itself the only listener.
    process.on(name, () => {
      if (Date.now() - askedAt > ECHO_MS) process.exit(128 + constants.signals[name]);
      askedAt = Math.min(askedAt, Date.now());
      asked.abort();
    });
  }
  return asked.signal;
}
