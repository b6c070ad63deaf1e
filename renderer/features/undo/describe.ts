import { uniq } from 'es-toolkit';
import { SEND_NOTE, sendsOf, withoutSends } from '../../../shared/web/requests.ts';
import { unrecordedInWords } from '../../../shared/words/reasons.ts';
import type { Changes } from '../../../shared/writes/changes.ts';
import type { CallLine, RowView, Thing, ThingChanges } from '../../../shared/writes/things.ts';
import { withoutUnseenTriggers } from '../../../shared/writes/unseenTriggers.ts';
import { currentLanguage } from '../../platform/defineMessages.ts';
import { formatNumber } from '../../platform/format.ts';
import { t } from './messages.ts';
import { columnWord, tableWord } from './shopWords.ts';
import { excerpt, textsOf } from './values.ts';

const KINDS = ['changed', 'added', 'removed'] as const;
const FILE_KINDS = ['written', 'removed'] as const;

type Kind = (typeof KINDS)[number];

/** `will_` is for a change that has yet to be made. */
export type Tense = '' | 'will_';

const LINE_VALUE_CHARACTERS = 40;

function describeCounts<Counted extends Kind | 'written'>(
  counts: Record<Counted, number>,
  kinds: readonly Counted[],
  tense: Tense,
): string {
  return kinds
    .flatMap((kind) => (counts[kind] > 0 ? t(`${tense}${kind as Kind | 'written'}`, { count: counts[kind] }) : []))
    .join(', ');
}

/** One line, such as "Products: 3 changed; Files: 1 written". Empty where nothing changed. */
export function describeChanges(changes: Changes, tense: Tense = ''): string {
  const { tables, files, unrecorded } = withoutUnseenTriggers(withoutSends(changes));
  const parts = [
    ...tables.map((table) => [tableWord(table.table), describeCounts(table, KINDS, tense)]),
    [t('files'), describeCounts(files, FILE_KINDS, tense)],
    [t('unrecordedShort'), unrecorded && describeUnrecorded(unrecorded)],
  ].flatMap(([name, counts]) => (counts ? `${name}: ${counts}` : []));
  return [...parts, ...describeSends(changes)].join('; ');
}

/** Empty where nothing was sent. */
export function hostsSentTo(changes: Changes): string {
  return uniq(sendsOf(changes).map((send) => SEND_NOTE.exec(send)?.[2])).join(', ');
}

function describeSends(changes: Changes): string[] {
  const hosts = hostsSentTo(changes);
  return hosts ? [t('sentShort', { hosts })] : [];
}

export function describeUnrecorded(unrecorded: readonly string[]): string {
  return unrecorded.map((what) => unrecordedInWords(what, currentLanguage())).join('; ');
}

/** Empty for a row without a key, whose id is a digest. */
export function describeId(id: string): string {
  return id.startsWith('~') ? '' : t('number', { id: excerpt(id) });
}

export function describeThing({ table, id, name, code }: Thing): string {
  if (!table) return name || id;
  return name || code || [tableWord(table), describeId(id)].filter(Boolean).join(' ');
}

/** For the middle of a sentence. An abbreviation keeps its capitals. */
function lowered(word: string): string {
  return word.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());
}

function describeRow({ table, kind, name, values }: RowView, tense: Tense): string[] {
  if (kind !== 'changed')
    return [[lowered(tableWord(table)), '—', t(`${tense}kind_${kind}`), name && `“${name}”`].filter(Boolean).join(' ')];
  return values.flatMap(({ column, before, after, isStamp }) => {
    if (isStamp) return [];
    const word = lowered(columnWord(column, table));
    if (!before || !after) return word;
    const [was = '', is = ''] = textsOf(column, [before, after]);
    return `${word} ${excerpt(was, is, LINE_VALUE_CHARACTERS)} → ${excerpt(is, was, LINE_VALUE_CHARACTERS)}`;
  });
}

function describeOne(thing: ThingChanges, tense: Tense): string {
  const parts = thing.kind === 'changed' ? thing.rows.flatMap((row) => describeRow(row, tense)) : [];
  const isCut = parts.length > 0 && thing.rowCount > thing.rows.length;
  return `${describeThing(thing)}: ${parts.join(', ') || t(`${tense}kind_${thing.kind}`)}${isCut ? ', …' : ''}`;
}

/** Where whole things came or went, the rows that hang on them go without saying, as an order's lines do. */
function withoutInnerRows({ things }: CallLine, counts: Changes): Changes {
  const heads = things.flatMap(
    ({ table, count }) => counts.tables.find((one) => one.table === table && one.added + one.removed === count) ?? [],
  );
  return heads.length > 0 && heads.length === things.length ? { ...counts, tables: heads } : counts;
}

/** What a change does, such as "Cast iron wok: price 557.99 → 9.90" or "Products (60): price, quantity". */
export function describeLine(line: CallLine | undefined, counts: Changes, tense: Tense = ''): string {
  if (line?.only) {
    const { unrecorded } = withoutUnseenTriggers(withoutSends(counts));
    const marks = [...(unrecorded ? [t('unrecordedShort')] : []), ...describeSends(counts)];
    return [describeOne(line.only, tense), ...marks].join('; ');
  }
  if (!line) return describeChanges(counts, tense);
  if (line.columns.length === 0) return describeChanges(withoutInnerRows(line, counts), tense);
  const things = line.things.map(
    ({ table, count }) => `${table ? tableWord(table) : t('files')} (${formatNumber(count)})`,
  );
  const columns = uniq(line.columns.map(({ table, column }) => lowered(columnWord(column, table))));
  const others = describeChanges(
    { ...counts, tables: counts.tables.map((table) => ({ ...table, changed: 0 })) },
    tense,
  );
  return [`${things.join(', ')}: ${columns.join(', ')}`, others].filter(Boolean).join('; ');
}
