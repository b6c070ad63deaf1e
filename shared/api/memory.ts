import { z } from 'zod';
import type { Effects } from '../call/outcome.ts';
import { find, type Listed, numberOf, offset, textOf } from '../registry/agentInput.ts';
import { type RowOf, TABLES, type ValueKey } from '../registry/tables.ts';
import { type MethodTable, returns } from './method.ts';

export const CRITICAL = 'kCritical';

/** Notes are listed by category, whatever its letter case. */
export function byCategory(a: { category: string }, b: { category: string }): number {
  return a.category === b.category ? 0 : a.category.toLowerCase().localeCompare(b.category.toLowerCase());
}

/** A note as an agent gets it. `group` is the group's name, or empty. */
export type AgentNote = {
  id: number;
  name: string;
  kind_key: string;
  level: 'all' | 'group' | 'own';
  group: string;
  category: string;
  info: string;
  body: string;
};

/** `size` is the body's, in bytes. */
export type ListedNote = Omit<AgentNote, 'body'> & { size: number; edit_time: string };

/** Who saved a note's present text through Toolroom, and the journal's entry by which that can be undone. */
export type AgentMark = { call: number; userId: number; client: string; at: number };

/** A note without its body, for the window's lists. */
export type NoteHead = Omit<RowOf<'notes'>, 'body'> & { editTime: string; savedBy?: AgentMark };

/** What one employee's agent gets, and its cost in tokens: in every conversation, for the list, and for all texts. */
export type MemoryView = {
  notes: ListedNote[];
  tokens: { always: number; list: number; texts: number };
};

const id = numberOf('id is the number of a note, as memory_list shows it.');
const value = (name: string, key: ValueKey<'notes'>) => textOf(name, TABLES.notes.values[key]?.max ?? 0).optional();

export const memoryApi = {
  'memory.list': {
    right: 'listNotes',
    forAgents: true,
    input: z.strictObject({ find, offset }),
    output: returns<{ notes: Listed; total: number; offset: number }>(),
  },
  'memory.load': {
    right: 'loadNotes',
    forAgents: true,
    input: z.strictObject({
      ids: z.array(id).max(1000, 'ids takes 1000 notes at most.').optional(),
      id: id.optional(),
    }),
    output: returns<{ notes: AgentNote[]; missed: number[] }>(),
  },
  'memory.save': {
    right: 'saveNotes',
    forAgents: true,
    writes: true,
    input: z.strictObject({
      id: id.optional(),
      name: value('name', 'name'),
      category: value('category', 'category'),
      info: value('info', 'info'),
      body: value('body', 'body'),
      kind_key: value('kind_key', 'kind'),
    }),
    output: returns<Effects & { value: { id: number; name: string; saved: 'created' | 'updated' } }>(),
  },
  'memory.remove': {
    right: 'removeNotes',
    forAgents: true,
    writes: true,
    input: z.strictObject({ id: id.optional() }),
    output: returns<Effects & { value: { id: number; name?: string; removed: 0 | 1 } }>(),
  },
  /** What an agent must read first. Null where no note can reach it. `notes` is counted only on request. */
  'memory.briefing': {
    right: 'signedIn',
    forAgents: true,
    input: z.strictObject({ isCounted: z.boolean().default(false) }),
    output: returns<{ notes: number | null; critical: AgentNote[]; rules: string } | null>(),
  },
  'memory.heads': {
    right: 'viewRegistry',
    input: z.strictObject({}),
    output: returns<{ notes: NoteHead[]; kinds: string[]; canHide: boolean }>(),
  },
  /** The ids of everyone's notes that fit these words, the best first. */
  'memory.search': { right: 'viewRegistry', input: z.strictObject({ find }), output: returns<number[]>() },
  'memory.seenBy': {
    right: 'viewRegistry',
    input: z.strictObject({ userId: z.int().positive() }),
    output: returns<MemoryView>(),
  },
} satisfies MethodTable;
