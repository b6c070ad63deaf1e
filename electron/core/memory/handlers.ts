import type { memoryApi } from '../../../shared/api/memory.ts';
import type { EngineParts } from '../engine/context.ts';
import { readActor } from '../people/actor.ts';
import type { Handlers } from '../store/context.ts';
import { listNotes, loadNotes, readBriefing, readMemoryView, searchNotes } from './agentReads.ts';
import { removeNote, saveNote } from './agentWrites.ts';
import { readHeads } from './noteHeads.ts';
import { requireMemory } from './visibleNotes.ts';

export const memoryHandlers: Handlers<typeof memoryApi, EngineParts> = {
  'memory.list': ({ find, offset }, { store, actor }) => listNotes(store, actor, find, offset),
  'memory.load': ({ ids = [], id }, { store, actor }) => loadNotes(store, actor, new Set(ids.concat(id ?? []))),
  'memory.save': (input, context) => saveNote(context, input),
  'memory.remove': async ({ id }, context) => removeNote(context, id),
  'memory.briefing': ({ isCounted }, { store, actor }) => readBriefing(store, actor, isCounted),
  async 'memory.heads'(_input, { store }) {
    requireMemory(store);
    return readHeads(store);
  },
  'memory.search': ({ find = '' }, { store }) => searchNotes(store, find),
  'memory.seenBy': async ({ userId }, { store }) => readMemoryView(store, await readActor(store, userId)),
};
