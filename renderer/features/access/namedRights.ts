import type { Right } from '../../../shared/access/rights.ts';

/** The rights that people are shown. Of two that share an operation, the stronger comes first and names it. */
export const NAMED_RIGHTS = [
  'listTools',
  'runTools',
  'saveRegistry',
  'viewRegistry',
  'saveModules',
  'readModules',
  'exportTools',
  'managePeople',
] as const satisfies Right[];
