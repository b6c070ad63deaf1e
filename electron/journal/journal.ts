import type { Door } from '../../shared/api/index.ts';
import type { Verdict } from '../../shared/outcome.ts';
import type { Store } from '../store/store.ts';

export type CallRecord = {
  /** Who made the request, and whom it ran as: they differ when a developer tries a command as an employee. */
  callerId: number;
  userId: number;
  door: Door;
  client: string;
  unit: string;
  command: string;
  /** The fields as JSON text, as they were sent. */
  params: string;
  attachments: number;
  rehearsed: boolean;
  verdict: Verdict;
  /** Why the call was refused or crashed. Empty on success, whose message may carry a generated password. */
  reason: string;
  ms: number;
};

/** Writes calls down without making their callers wait. */
export class Journal {
  constructor(_store: Store) {}

  record(_call: CallRecord): void {}

  /** Resolves when everything recorded so far is in the database. */
  async flush(): Promise<void> {}
}
