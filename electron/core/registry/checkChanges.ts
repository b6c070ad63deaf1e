import { type ChangeSet, changeKey, type RowChange } from '../../../shared/registry/changeSet.ts';
import { type Conflict, findConflicts } from '../../../shared/registry/conflicts.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import type { TableRow } from '../../../shared/registry/registryEdits.ts';
import { findProblems, problemWords } from '../../../shared/registry/saveProblems.ts';
import { Refusal, type RefusalCode } from '../../../shared/util/refusal.ts';
import type { Store } from '../store/store.ts';
import { readUnitFile } from '../store/unitFiles.ts';

const MAX_ROWS = 100_000;
const LISTED_REASONS = 10;

function named({ table, row }: TableRow): string {
  const kind = { nodes: row.folder ? 'folder' : 'tool', commands: 'command', fields: 'field', grants: 'grant' }[table];
  return `The ${kind} [${row.name?.slice(0, 100) ?? row.id}]`;
}

function conflictWords(conflict: Conflict): string {
  switch (conflict.kind) {
    case 'value':
      return `has another ${conflict.key} now`;
    case 'deleted':
      return 'has been deleted';
    case 'edited':
      return 'has been edited';
    case 'filled':
      return 'has got new rows under it';
  }
}

function refuse(code: RefusalCode, heading: string, reasons: readonly string[]): void {
  if (reasons.length === 0) return;
  const rest = reasons.length > LISTED_REASONS ? [`And ${reasons.length - LISTED_REASONS} more.`] : [];
  throw new Refusal(code, [heading, ...reasons.slice(0, LISTED_REASONS), ...rest].join('\n'));
}

const CHANGED_MEANWHILE = 'Nothing was saved, because the store has changed meanwhile. Review the changes again.';

/** What can be refused without a look at the store. */
export function checkShape({ rows, files }: ChangeSet): void {
  if (rows.length > MAX_ROWS) throw new Refusal('too_large', `A save takes ${MAX_ROWS} rows at most. Save in parts.`);
  if (new Set([...rows.map(changeKey), ...files.map(({ name }) => name)]).size < rows.length + files.length)
    throw new Refusal('invalid', 'The changes name one row or file twice. Send one change for each.');
}

export function checkRows(current: Registry, rows: readonly RowChange[], restored: readonly RowChange[]): void {
  const conflicts = findConflicts(current, rows).map((conflict) => `${named(conflict)} ${conflictWords(conflict)}.`);
  refuse('conflict', CHANGED_MEANWHILE, conflicts);
  const problems = findProblems(current, rows, restored).map(
    (problem) => `${named(problem)}: ${problemWords(problem)}`,
  );
  refuse('invalid', 'Nothing was saved. Correct this first:', problems);
}

/** The files that still have to be written. */
export async function checkFiles(store: Store, files: ChangeSet['files']): Promise<ChangeSet['files']> {
  const pending: ChangeSet['files'] = [];
  const conflicts: string[] = [];
  for (const file of files) {
    const current = await readUnitFile(store, file.name);
    if (current === file.after) continue;
    if (current === file.before) pending.push(file);
    else conflicts.push(`The file [${file.name}] has been edited.`);
  }
  refuse('conflict', CHANGED_MEANWHILE, conflicts);
  return pending;
}
