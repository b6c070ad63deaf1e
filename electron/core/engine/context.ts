import type { Right } from '../../../shared/access/rights.ts';
import type { Journal } from '../activity/journal.ts';
import type { GateContext } from '../guards/gate.ts';
import type { PhpPool } from '../php/pool.ts';
import type { Catalog } from '../sql/catalog.ts';
import type { Context } from '../store/context.ts';
import type { Recovery } from '../undo/recovery.ts';
import type { Visit } from '../web/visit.ts';
import type { StepResources } from './environment.ts';
import type { ModuleResult } from './runModule.ts';

export type BuiltInResult = Pick<ModuleResult, 'reply' | 'isBroken' | 'halt' | 'busyTables'>;

/** A command that Toolroom runs itself, with no PHP. Its `unit` is empty, and a right stands in for its grant. */
export type BuiltIn = {
  right: Right;
  run(context: EngineContext, resources: StepResources, userId: number, params: string): Promise<BuiltInResult>;
};

export type EngineParts = {
  php: PhpPool;
  journal: Journal;
  recovery: Recovery;
  builtIns: Readonly<Record<string, BuiltIn>>;
};

export type EngineContext = Context<EngineParts> &
  GateContext & {
    /** Without it, a module cannot reach the web. */
    web?: Visit;
    /** The code has not been reviewed. Each statement passes through this, and the store's own constants are withheld. */
    untrusted?(catalog: Catalog, sql: string): Promise<string>;
  };
