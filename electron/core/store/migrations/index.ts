import { firstRelease } from './002-firstRelease.ts';
import { signIns } from './003-signIns.ts';
import { records } from './004-records.ts';
import { guards } from './005-guards.ts';
import { storefront } from './006-storefront.ts';
import { memory } from './007-memory.ts';
import { poolSteps } from './008-poolSteps.ts';
import { noteAuthors } from './009-noteAuthors.ts';
import { guardsBeforeWrites } from './010-guardsBeforeWrites.ts';
import { queries } from './011-queries.ts';
import { things } from './012-things.ts';
import { web } from './013-web.ts';
import { schedules } from './014-schedules.ts';

/**
 * The statements that bring Toolroom's own tables to each version, in order. A released entry never changes. Each
 * statement can be run twice, since DDL is not transactional and a process may die between two of them.
 */
export const migrations: readonly (readonly [version: number, statements: readonly string[]])[] = [
  [2, firstRelease],
  [3, signIns],
  [4, records],
  [5, guards],
  [6, storefront],
  [7, memory],
  [8, poolSteps],
  [9, noteAuthors],
  [10, guardsBeforeWrites],
  [11, queries],
  [12, things],
  [13, web],
  [14, schedules],
];
