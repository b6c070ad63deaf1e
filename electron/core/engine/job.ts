import type { CallRequest, PoolRequest } from '../../../shared/api/tools.ts';
import type { Effects } from '../../../shared/call/outcome.ts';
import type { Ran } from './runSteps.ts';
import type { CallLookup } from './signature.ts';

/** What runs as one, with one record: a call or a pool. A call may come with its employee and command already read. */
export type Job = { call: CallRequest; lookup?: CallLookup } | { pool: PoolRequest };

/** A job that is over. */
export type Finished = Ran & {
  effects: Effects;
  /** What the caller is told of the job as a whole, such as that its writes did not stay. */
  remark?: string;
  /** The journal's entry with its record, if it began to write. */
  entryId?: number;
};
