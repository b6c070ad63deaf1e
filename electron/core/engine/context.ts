import type { Journal } from '../activity/journal.ts';
import type { PhpPool } from '../php/pool.ts';
import type { Context } from '../store/context.ts';
import type { Recovery } from '../undo/recovery.ts';

export type EngineParts = { php: PhpPool; journal: Journal; recovery: Recovery };

/** `approver` is the person who let a held call run. */
export type EngineContext = Context<EngineParts> & { approver?: string };
