import type { HeldBy } from '../../../shared/call/outcome.ts';
import type { Wording } from '../../../shared/util/refusal.ts';
import type { Caller } from '../store/context.ts';
import { say } from './wordings.ts';

export type Mode = 'run' | 'rehearse' | 'read';

/** What is known so far of the changes that a job makes. */
export type KnownWrite = {
  /** Rows and files. Infinity where they cannot be counted. */
  rows: number;
  /** Something about it that needs a person whatever the guards are. */
  risk?: Exclude<HeldBy, 'askFirst' | 'maxRows'>;
};

export type Situation = {
  caller: Pick<Caller, 'isAgent' | 'scope'>;
  /** A person has approved this job. */
  isApproved: boolean;
  mode: Mode;
  isPaused: boolean;
  asksFirst: boolean;
  maxRows: number | null;
  /** What the employee's agents have changed unasked in the last minutes, this job apart. */
  recentRows: number;
  /** Why the shop takes no writes from anyone just now. */
  closed?: Wording;
  /** Absent while the job has only read. */
  write?: KnownWrite;
};

export type Decision =
  /** `hidesAnswer`: it may be rehearsed, but the caller may not read what it returns. */
  | { action: 'run'; hidesAnswer?: true }
  | { action: 'hold'; heldBy: HeldBy }
  | { action: 'refuse'; cause: 'readOnly' | 'closed' | 'paused'; why: Wording };

/** The one place that says whether a job may go on. Every door and mode asks it, and asks again before each write. */
export function decide(situation: Situation): Decision {
  const { caller, mode, asksFirst, maxRows, closed, write } = situation;
  const isGuarded = caller.isAgent && !situation.isApproved;
  if (mode === 'rehearse') return isGuarded && asksFirst ? { action: 'run', hidesAnswer: true } : { action: 'run' };
  if (write && (mode === 'read' || caller.scope === 'read'))
    return { action: 'refuse', cause: 'readOnly', why: say.readKey };
  if (write && closed) return { action: 'refuse', cause: 'closed', why: closed };
  if (!isGuarded) return { action: 'run' };
  if (write && situation.isPaused) return { action: 'refuse', cause: 'paused', why: say.paused };
  if (asksFirst) return { action: 'hold', heldBy: 'askFirst' };
  if (write?.risk) return { action: 'hold', heldBy: write.risk };
  if (write && write.rows > 0 && write.rows + situation.recentRows > (maxRows ?? Infinity))
    return { action: 'hold', heldBy: 'maxRows' };
  return { action: 'run' };
}
