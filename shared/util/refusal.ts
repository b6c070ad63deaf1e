export type RefusalCode =
  | 'invalid'
  | 'not_found'
  | 'denied'
  | 'signed_out'
  | 'busy'
  | 'conflict'
  | 'too_large'
  | 'no_connection'
  | 'cancelled'
  | 'failed'
  | 'internal';

export type RefusalData = { code: RefusalCode; message: string };

/** An expected failure. Its message is for the person or agent that asked, and names the next step. */
export class Refusal extends Error {
  readonly code: RefusalCode;

  constructor(code: RefusalCode, message: string) {
    super(message);
    this.code = code;
  }

  toJSON(): RefusalData {
    return { code: this.code, message: this.message };
  }
}

/** Errors cross IPC and HTTP as data, since a thrown one would lose its code. */
export type Reply<T = unknown> = { ok: true; value: T } | { ok: false; error: RefusalData };

export function unwrap<T>(reply: Reply<T>): T {
  if (reply.ok) return reply.value;
  throw new Refusal(reply.error.code, reply.error.message);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
