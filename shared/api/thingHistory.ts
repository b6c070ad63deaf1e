import { z } from 'zod';
import type { ChangesView, Thing, ThingChanges } from '../writes/things.ts';
import type { JournalEntry } from './activity.ts';
import { type MethodTable, returns } from './method.ts';
import { someThings, thingId, undoSubject } from './undo.ts';

export type FoundThing = Thing & {
  /** Its row is no longer in the store. */
  isGone: boolean;
  /** When the latest recorded call changed it. Absent if none has. */
  changedAt?: number;
};

/** One call's change to one thing. `undo.run` with `of: [call.id]` and `only: [the thing]` puts it back. */
export type ThingHistoryEntry = {
  call: JournalEntry;
  change: ThingChanges;
  /**
   * `yes`: nothing is known against it, though only the undo itself sees every conflict. `changedSince`: a value is no
   * longer what the call left. `notYours`: another person's call, which takes the module-save right.
   */
  putBack: 'yes' | 'undone' | 'changedSince' | 'notYours';
};

/** How many recorded calls are still being read, as after an upgrade. Until it is 0 the answer may lack them: ask again. */
type Unread = { unreadCalls: number };

const id = z.int().positive();

const source = z.union([
  /** A call, a pool or an undo in Activity. */
  z.strictObject({ call: id }),
  /** What a request would change or, once it has run, did. It takes the registry-save right. */
  z.strictObject({ request: id }),
  /** A console's rehearsal, by its outcome's `prediction`. `earlier` is that of the showing before, to mark what differs. */
  z.strictObject({ rehearsal: z.string().max(64), earlier: z.string().max(64).optional() }),
  /** What an undo would do now: `before` is what is there, and `after` what comes back. */
  z.strictObject({ undo: undoSubject, only: someThings.optional() }),
]);

export type ChangesSource = z.infer<typeof source>;

/**
 * Without the module-save right a person finds only the products, sections and brands that the calls which they see in
 * Activity have changed, and gets no values.
 */
/** The methods keep the names by which earlier releases' agents call a server. */
export const thingHistoryApi = {
  /** By words of a name, an article, an order's number or an id. Exact matches come first, then the latest changed. */
  'history.find': {
    right: 'signedIn',
    forAgents: true,
    input: z.strictObject({
      text: z.string().trim().min(1).max(200),
      limit: z.int().min(1).max(50).default(10),
      /** Reads the shop's own tables to their end, which may take seconds. Ask so after an answer that `isPartial`. */
      isThorough: z.boolean().default(false),
    }),
    /** `isPartial`: things that no call has changed, or that were renamed elsewhere, may be missing. */
    output: returns<Unread & { things: FoundThing[]; hasMore: boolean; isPartial: boolean }>(),
  },
  /** Newest first. `before` is the last call of the page before. */
  'history.ofThing': {
    right: 'signedIn',
    forAgents: true,
    input: thingId.extend({
      before: id.optional(),
      /** Each entry of a large call costs the reading of thousands of its rows. */
      limit: z.int().min(1).max(100).default(10),
      /** False does not wait for unread calls, as right after a search that has. */
      waits: z.boolean().default(true),
    }),
    output: returns<Unread & { thing: FoundThing; entries: ThingHistoryEntry[]; hasMore: boolean }>(),
  },
  /** The calls that have changed something since then, newest first, each with its `line`. */
  'history.since': {
    right: 'signedIn',
    forAgents: true,
    input: z.strictObject({
      since: z.int().nonnegative(),
      before: id.optional(),
      limit: z.int().min(1).max(100).default(50),
    }),
    output: returns<Unread & { calls: JournalEntry[]; hasMore: boolean }>(),
  },
  'changes.view': {
    right: 'signedIn',
    input: z.strictObject({
      source,
      /** Words to look for in the things' names, articles and ids, in their values and in the names of those. */
      find: z.string().max(200).default(''),
      /** Only the things in which this column changed, or changed in this way. Its largest moves then come first. */
      column: z
        .strictObject({
          table: z.string().max(64),
          column: z.string().max(64),
          move: z.enum(['rose', 'fell', 'emptied']).optional(),
        })
        .optional(),
      /** Only the things with this mark. `staying` are those of a call that have not been put back. */
      marked: z.enum(['undone', 'staying', 'kept', 'differing']).optional(),
      /** Only this thing. `skip` and `limit` then page through its rows and files. */
      thing: thingId.optional(),
      skip: z.int().nonnegative().default(0),
      limit: z.int().min(1).max(500).default(50),
    }),
    output: returns<ChangesView>(),
  },
} satisfies MethodTable;
