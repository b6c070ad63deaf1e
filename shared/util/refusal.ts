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

/** A text in each of the window's languages. Agents and the terminal read `agent`, or else `en`. */
export type Wording = { en: string; ru: string; uk: string; agent?: string };

/** The shape of a folder's `wordings.ts`. */
export type Wordings = Record<string, Wording | ((...values: never[]) => Wording)>;

export type RefusalData = { code: RefusalCode; message: string; wording?: Wording; subject?: string };

/** An expected failure. Its message is for the person or agent that asked, and names the next step. */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly wording: Wording | undefined;
  /** What the caller must act on, such as a new host's fingerprint to confirm. */
  readonly subject: string | undefined;

  /** Plain text is for what only an agent, a module or the terminal can meet. */
  constructor(code: RefusalCode, text: Wording | string, subject?: string) {
    super(typeof text === 'string' ? text : (text.agent ?? text.en));
    this.code = code;
    this.subject = subject;
    this.wording = typeof text === 'string' ? undefined : text;
  }

  toJSON(): RefusalData {
    return { code: this.code, message: this.message, wording: this.wording, subject: this.subject };
  }
}

/** Refuses bad input, as an expression. */
export function refuse(message: string): never {
  throw new Refusal('invalid', message);
}

/** Errors cross IPC and HTTP as data, since a thrown one would lose its code. */
export type Reply<T = unknown> = { ok: true; value: T } | { ok: false; error: RefusalData };

export function toError({ code, message, wording, subject }: RefusalData): Refusal {
  return new Refusal(code, wording ?? message, subject);
}

export function unwrap<T>(reply: Reply<T>): T {
  if (reply.ok) return reply.value;
  throw toError(reply.error);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A text that is the same in every language, such as a driver's own words. */
export function untranslated(text: string): Wording {
  return { en: text, ru: text, uk: text };
}

export function wordingOf(error: unknown): Wording {
  return (error instanceof Refusal && error.wording) || untranslated(messageOf(error));
}

export function joinWordings(parts: readonly Wording[], separator: string): Wording {
  const join = (form: keyof Wording): string => parts.map((part) => part[form] ?? part.en).join(separator);
  return { en: join('en'), ru: join('ru'), uk: join('uk'), agent: join('agent') };
}
