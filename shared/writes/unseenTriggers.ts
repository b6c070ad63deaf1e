import { type Changes, isUnchanged, UNSEEN_TRIGGERS } from './changes.ts';

export function hasUnseenTriggers({ unrecorded }: Changes): boolean {
  return unrecorded?.includes(UNSEEN_TRIGGERS) ?? false;
}

/** What is known to have happened, without the doubt about triggers that may not exist. */
export function withoutUnseenTriggers({ unrecorded = [], ...recorded }: Changes): Changes {
  const known = unrecorded.filter((what) => what !== UNSEEN_TRIGGERS);
  return known.length > 0 ? { ...recorded, unrecorded: known } : recorded;
}

/** Nothing is known to stay of work that was taken back, so running it again repeats nothing. */
export function leftNoTrace(left: Changes | undefined): boolean {
  return left !== undefined && isUnchanged(withoutUnseenTriggers(left));
}
