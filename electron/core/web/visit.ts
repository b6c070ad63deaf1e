import { createHash } from 'node:crypto';
import type { WebRequest } from '../../../shared/web/requests.ts';
import type { Exchanged, Hop, Transfer } from './exchange.ts';

/** What the web has answered a job. A held job keeps it, so that its approved run asks nothing twice. */
export type Fetched = {
  /** By a request's sum and how many like it came before. */
  reads: Record<string, Exchanged>;
  /** In the order of their sending. `note` is how the record names one. */
  sends: { sum: string; note: string; result: Exchanged }[];
};

export function sumOf({ method, url, headers, body }: Hop, { decompresses }: Transfer, isSend: boolean): string {
  // A send's headers may be signed with the time, and do not make it another send.
  const head = JSON.stringify([method, url, decompresses, isSend ? [] : headers]);
  return createHash('sha256')
    .update(head)
    .update(body ?? '')
    .digest('hex');
}

/** A job's dealings with the web. All of its passes share them, so a rehearsal and the real run get the same answers. */
export class Visit {
  readonly requests: WebRequest[];
  fetched: Fetched = { reads: {}, sends: [] };
  /** The answers that came from an earlier job, and have yet to be listed. */
  inherited = new Set<Exchanged>();
  /** A send that was not let through. */
  stoppedAt: WebRequest | undefined;

  /** `made` are those that were made for the job before it began, such as for its file of rows. */
  constructor(made: readonly WebRequest[] = []) {
    this.requests = [...made];
  }

  /** Goes on from what the job was answered when it was shown to a person. */
  inherit(earlier = this.fetched): this {
    this.fetched = earlier;
    this.inherited = new Set([...Object.values(earlier.reads), ...earlier.sends.map(({ result }) => result)]);
    return this;
  }

  /** Undefined for the usual job, which asks nothing. */
  get listed(): WebRequest[] | undefined {
    const all = this.requests.concat(this.stoppedAt ?? []);
    return all.length > 0 ? all : undefined;
  }

  /** The notes of what has been sent, by this job or before it was held. */
  get sent(): string[] {
    return [...new Set(this.fetched.sends.map(({ note }) => note))];
  }

  get kept(): Fetched | undefined {
    return this.requests.length + this.inherited.size > 0 ? this.fetched : undefined;
  }
}

/** How far one pass of a job has come. */
export class Progress {
  requests = 0;
  bytes = 0;
  sends = 0;
  readonly #reads = new Map<string, number>();

  /** A read that is repeated, or follows a send, may get another answer, and so has a name of its own. */
  nameOfRead(sum: string): string {
    const count = (this.#reads.get(sum) ?? 0) + 1;
    this.#reads.set(sum, count);
    return `${sum} ${count} ${this.sends}`;
  }
}
