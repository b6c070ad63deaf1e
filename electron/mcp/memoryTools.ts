import { z } from 'zod';
import { CRITICAL, memoryApi } from '../../shared/api/memory.ts';
import { effectsView } from '../../shared/call/agentView.ts';
import { type Family, storeTool, success } from './mcpTool.ts';
import { fitPage, nextPage, textOrSource, writeText } from './memoryTexts.ts';
import { pagesOf, partsOf } from './noteParts.ts';

const path = z.string().max(1000).optional();

export const memoryFamily: Family = {
  isOffered: ({ store }) => store.tables.memory !== 'none',
  tools: [
    storeTool({
      name: 'memory_list',
      description: 'Lists the notes kept for you, without their texts.',
      input: memoryApi['memory.list'].input,
      rights: ['listNotes'],
      effect: 'reads',
      readsNotes: true,
      async run({ client }, input) {
        const found = await client.call('memory.list', input);
        const page = { ...found, notes: fitPage(found.notes) };
        if (page.total === 0)
          return success(
            { notes: page.notes },
            input.find ? `No note matches [${input.find}].` : 'Memory of this store is empty.',
          );
        return page.total === page.notes.rows.length
          ? success({ notes: page.notes })
          : success(page, nextPage(page, page.notes));
      },
    }),
    storeTool({
      name: 'memory_load',
      description: 'Reads notes.',
      input: memoryApi['memory.load'].input.extend({
        output: path.describe('A folder for the texts'),
        page: z.int().positive().optional(),
      }),
      rights: ['loadNotes'],
      effect: 'reads',
      readsNotes: true,
      async run({ client, disk }, { output, page = 1, ...input }) {
        const { notes, missed } = await client.call('memory.load', input);
        const placed = notes.map(async (note) => {
          if (!output || note.kind_key === CRITICAL) return partsOf(note);
          const { body, ...head } = note;
          return [{ ...head, file: await writeText(disk, output, `${note.id}.html`, body) }];
        });
        const pages = pagesOf((await Promise.all(placed)).flat());
        const shown = pages[page - 1] ?? [];
        const next = page < pages.length ? page + 1 : undefined;
        const note = next && `These notes take ${pages.length} pages - call again with page ${next}.`;
        const loadedNotes = shown.filter((one) => 'body' in one);
        return { ...success({ notes: shown, missed, next_page: next }, note || undefined), loadedNotes };
      },
    }),
    storeTool({
      name: 'memory_save',
      description:
        'Saves a note of your own; with id, only what is sent changes. info is one line; body is HTML of p, ul, li, b, code.',
      input: memoryApi['memory.save'].input.extend({ body_source: path }),
      rights: ['saveNotes'],
      effect: 'writes',
      async run({ client, disk }, { body_source: source, ...input }) {
        const body = await textOrSource(disk, 'body', input.body, source);
        const { value, ...effects } = await client.call('memory.save', { ...input, body });
        return success({ ...value, ...effectsView(effects) });
      },
    }),
    storeTool({
      name: 'memory_remove',
      description: 'Removes a note of your own.',
      input: memoryApi['memory.remove'].input,
      rights: ['removeNotes'],
      effect: 'writes',
      async run({ client }, input) {
        const { value, ...effects } = await client.call('memory.remove', input);
        return success({ ...value, ...effectsView(effects) });
      },
    }),
  ],
};
