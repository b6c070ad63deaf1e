import { type ChangeSet, changeKey, type RowChange, type TableRow } from '../../../shared/registry/changeSet.ts';
import { type Conflict, findConflicts } from '../../../shared/registry/conflicts.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { findProblems, type ProblemCode, problemWording } from '../../../shared/registry/saveProblems.ts';
import { TABLES } from '../../../shared/registry/tables.ts';
import { joinWordings, Refusal, type RefusalCode, untranslated, type Wording } from '../../../shared/util/refusal.ts';
import type { Store } from '../store/store.ts';
import { readUnitContent } from '../unitFiles/unitFiles.ts';
import { hasTable } from './storedRows.ts';
import { say } from './wordings.ts';

const MAX_ROWS = 100_000;
const LISTED_REASONS = 10;

const KINDS = {
  folder: { en: 'The folder', ru: 'Папка', uk: 'Тека' },
  nodes: { en: 'The tool', ru: 'Инструмент', uk: 'Інструмент' },
  commands: { en: 'The command', ru: 'Команда', uk: 'Команда' },
  fields: { en: 'The field', ru: 'Поле', uk: 'Поле' },
  grants: { en: 'The grant', ru: 'Разрешение', uk: 'Дозвіл' },
  sections: { en: 'The section', ru: 'Раздел', uk: 'Розділ' },
  sectionRights: { en: 'The right', ru: 'Право', uk: 'Право' },
  notes: { en: 'The note', ru: 'Заметка', uk: 'Нотатка' },
};

function about({ table, row }: TableRow, link: string, words: Wording, end = ''): Wording {
  const name = untranslated(` [${row.name?.slice(0, 100) ?? row.id}]${link}`);
  return joinWordings([KINDS[row.folder ? 'folder' : table], name, words, untranslated(end)], '');
}

const CONFLICTS = { deleted: say.isDeleted, orphaned: say.isOrphaned, edited: say.isEdited, filled: say.hasNewRows };

function conflictWords(conflict: Conflict): Wording {
  return conflict.kind === 'value' ? say.hasOtherValue(conflict.key) : CONFLICTS[conflict.kind];
}

/** The changes do not fit the store as it is now. */
export class UnfitChanges extends Refusal {
  readonly reasons: Wording;

  constructor(code: RefusalCode, heading: Wording, reasons: Wording) {
    super(code, joinWordings([heading, reasons], '\n'));
    this.reasons = reasons;
  }
}

function refuse(code: RefusalCode, heading: Wording, reasons: readonly Wording[]): void {
  if (reasons.length === 0) return;
  const rest = reasons.length > LISTED_REASONS ? [say.andMore(reasons.length - LISTED_REASONS)] : [];
  throw new UnfitChanges(code, heading, joinWordings([...reasons.slice(0, LISTED_REASONS), ...rest], '\n'));
}

/** What can be refused without reading the store. */
export function checkShape(store: Store, { rows, files }: ChangeSet): void {
  const absent = rows.find(({ table }) => !hasTable(store, table));
  if (absent) throw new Refusal('invalid', say.needsNewerTables(TABLES[absent.table].name));
  if (rows.length > MAX_ROWS) throw new Refusal('too_large', say.tooManyRows(MAX_ROWS));
  if (new Set([...rows.map(changeKey), ...files.map(({ name }) => name)]).size < rows.length + files.length)
    throw new Refusal('invalid', untranslated('The changes name one row or file twice. Send one change for each.'));
}

export function checkRows(
  current: Registry,
  rows: readonly RowChange[],
  restored: readonly RowChange[],
  tolerated: readonly ProblemCode[] = [],
): void {
  const conflicts = findConflicts(current, rows).map((conflict) => about(conflict, ' ', conflictWords(conflict), '.'));
  refuse('conflict', say.changedMeanwhile, conflicts);
  const problems = findProblems(current, rows, restored)
    .filter(({ code }) => !tolerated.includes(code))
    .map((problem) => about(problem, ': ', problemWording(problem)));
  refuse('invalid', say.correctFirst, problems);
}

/** The files that still have to be written. */
export async function checkFiles(store: Store, files: ChangeSet['files']): Promise<ChangeSet['files']> {
  const pending: ChangeSet['files'] = [];
  const conflicts: Wording[] = [];
  for (const file of files) {
    const current = await readUnitContent(store, file.name);
    if (current === file.after) continue;
    if (current === file.before) pending.push(file);
    else conflicts.push(say.fileEdited(file.name));
  }
  refuse('conflict', say.changedMeanwhile, conflicts);
  return pending;
}
