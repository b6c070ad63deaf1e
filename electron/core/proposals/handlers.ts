import { attempt } from 'es-toolkit';
import type { proposalsApi } from '../../../shared/api/proposals.ts';
import { UNIT_FILE } from '../../../shared/registry/registry.ts';
import { manifestNameOf, manifestObject } from '../../../shared/units/manifest.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { StoreFiles } from '../archive/storeFiles.ts';
import type { EngineParts } from '../engine/context.ts';
import { readKept, readRequest } from '../guards/requests.ts';
import type { Handlers } from '../store/context.ts';
import { listUnitFiles, looseText } from '../unitFiles/unitFiles.ts';

const MOST_LINES = 30;

// Check's rules are loaded on first use, so that every door starts fast.
export const proposalsHandlers: Handlers<typeof proposalsApi, EngineParts> = {
  'proposals.guide': async (_input, context) => (await import('./guide.ts')).guideFor(context),
  async 'proposals.propose'(request, context) {
    const { propose } = await import('./propose.ts');
    return context.php.admit(() => propose(context, request), context.signal);
  },
  'proposals.transfer': async (request, context) => (await import('./propose.ts')).proposeTransfer(context, request),
  async 'proposals.changeSet'({ id, revision }, { store }) {
    const { work } = (await readKept(store.own, id, 'work')) ?? {};
    if (work && 'changeSet' in work && (await readRequest(store, id)).revision === revision)
      return { rows: work.changeSet.rows, files: work.changeSet.files };
    throw new Refusal('not_found', {
      en: 'This proposal has been decided or replaced. Look at the list again.',
      ru: 'Это предложение уже решено или заменено. Посмотрите список ещё раз.',
      uk: 'Цю пропозицію вже вирішено або замінено. Перегляньте список ще раз.',
    });
  },
  async 'proposals.load'({ path }, { store }) {
    const name = path.trim().replace(/^\.?\/?units[\\/]/, '');
    if (!UNIT_FILE.test(name))
      throw new Refusal('denied', 'ACCESS_DENIED: only modules are read. Name one as units/<name>.php.');
    const files = new StoreFiles(store);
    const [code, manifest] = [await files.read(name), await files.read(manifestNameOf(name))];
    if (!code)
      throw new Refusal('not_found', `There is no units/${name} - engine_search finds modules by a word in them.`);
    const [, values] = attempt(() => manifest && manifestObject(looseText(manifest), name));
    return { path: `units/${name}`, manifest: values ?? null, code: looseText(code) };
  },
  async 'proposals.search'({ keyword, sensitive }, { store }) {
    const fold = (text: string): string => (sensitive ? text : text.toLowerCase());
    const files = new StoreFiles(store);
    const found = [];
    for (const name of (await listUnitFiles(store)).filter((file) => file.endsWith('.php')).sort()) {
      const texts = fold(looseText((await files.read(name)) ?? new Uint8Array())).split('\n');
      const lines = texts.flatMap((line, at) => (line.includes(fold(keyword)) ? at + 1 : []));
      if (lines.length > 0) found.push({ path: `units/${name}`, lines: lines.slice(0, MOST_LINES) });
    }
    return found;
  },
};
