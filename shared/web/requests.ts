import type { Changes } from '../writes/changes.ts';

/** One request of a call, as the console and Activity list it. A redirect is a request of its own. */
export type WebRequest = {
  method: string;
  /** With secrets masked. Those who may not read modules get only its scheme and host. */
  url: string;
  /** It may change something at the other end. */
  isSend: boolean;
  /** `open`: it left, and no answer is known. `kept`: it was not made again, and got the answer from before approval. */
  state: 'open' | 'answered' | 'kept' | 'failed' | 'unsent' | 'refused';
  /** For a send that was not let through: the start of what it would send, with secrets masked. */
  body?: string;
  status?: number;
  bytes?: number;
  ms?: number;
  error?: string;
  /** For a refused one: the line that the owner's list lacks. */
  lacks?: { unit: string; host: string };
};

export function wasSent({ isSend, state }: WebRequest): boolean {
  return isSend && ['open', 'answered', 'failed'].includes(state);
}

/** How a send is named among a call's `unrecorded`. */
export function sendNote(method: string, host: string): string {
  return `a ${method} request to ${host}`;
}

export const SEND_NOTE = /\ba ([A-Z_-]+) request to ([^\s,]*[^\s,.])/;

export function isSendNote(what: string): boolean {
  return SEND_NOTE.test(what);
}

export function sendsOf({ unrecorded = [] }: Changes): string[] {
  return unrecorded.filter(isSendNote);
}

/** Ends a sentence that begins "It sent". */
export function sentWarning(sends: readonly string[]): string {
  return `${sends.join(', ')}, which cannot be taken back, and a new call would send again`;
}

/** What was done to the store itself. */
export function withoutSends({ unrecorded = [], ...recorded }: Changes): Changes {
  const rest = unrecorded.filter((what) => !isSendNote(what));
  return rest.length > 0 ? { ...recorded, unrecorded: rest } : recorded;
}

/** A path, a query or a body may hold the shop's data. */
export function withHostsOnly(requests: readonly WebRequest[]): WebRequest[] {
  return requests.map(({ body: _, ...request }) => ({
    ...request,
    url: /^\w+:\/\/[^/]*/.exec(request.url)?.[0] ?? '',
  }));
}
