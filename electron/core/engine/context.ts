import type { Journal } from '../activity/journal.ts';
import type { GateContext } from '../guards/gate.ts';
import type { PhpPool } from '../php/pool.ts';
import type { Context } from '../store/context.ts';
import type { Recovery } from '../undo/recovery.ts';

export type EngineParts = { php: PhpPool; journal: Journal; recovery: Recovery };

export type EngineContext = Context<EngineParts> & GateContext;
