import type { ConnectionOverrides } from '../../../shared/store/settings.ts';
import { Journal } from '../activity/journal.ts';
import type { EngineParts } from '../engine/context.ts';
import { requireNotesRead } from '../memory/agentReads.ts';
import { requireMayUndoNote } from '../memory/undoRule.ts';
import { PhpPool } from '../php/pool.ts';
import { queryCommands } from '../queries/builtIns.ts';
import { requireMayUndoRecord } from '../repository/undoRule.ts';
import { openStore, type Store } from '../store/store.ts';
import { keepRefreshing } from '../storefront/refresh.ts';
import { ThingIndex } from '../things/thingIndex.ts';
import type { NotesRule } from '../tools/handlers.ts';
import { Recovery } from '../undo/recovery.ts';
import type { UndoParts } from '../undo/undo.ts';

/** An open store with the services that outlive a request. */
export type App = UndoParts & EngineParts & NotesRule & { store: Store; close(): Promise<void> };

export async function openApp(folder: string, overrides?: ConnectionOverrides): Promise<App> {
  const store = await openStore(folder, overrides);
  const php = new PhpPool(store);
  const journal = new Journal(store);
  const recovery = new Recovery(store, php.connections);
  recovery.watch();
  const thingIndex = new ThingIndex(store, php);
  const stopRefreshing = keepRefreshing(store);
  return {
    store,
    php,
    journal,
    recovery,
    thingIndex,
    requireNotesRead,
    builtIns: queryCommands,
    undoRules: [requireMayUndoNote, requireMayUndoRecord],
    async close() {
      await thingIndex.close();
      await recovery.close();
      await php.close();
      await journal.close();
      await stopRefreshing();
      await store.close();
    },
  };
}
