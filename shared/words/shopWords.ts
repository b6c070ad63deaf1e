// What an owner calls a stock store's tables and columns. The words are model-written.
import { LANGUAGES, type Language, type Words } from '../util/languages.ts';
import { COLUMNS, COLUMNS_OF_TABLES } from './columnWords.ts';
import { TABLES } from './tableWords.ts';

/** Names that are built on another name, which the pattern captures. `%` stands for the words of that one. */
type Family = readonly [pattern: RegExp, words: Words];

const TABLE_FAMILIES: Family[] = [
  [/^u_(.+)$/, ['% (drafts)', '% (черновики)', '% (чернетки)']],
  [/^tmp_(.+)$/, ['% (temporary list)', '% (временный список)', '% (тимчасовий список)']],
  [/^files_(.+)$/, ['%: files', '%: файлы', '%: файли']],
  [/^(.+)_right$/, ['%: rights', '%: права', '%: права']],
  [/^(.+)_key$/, ['%: extra settings', '%: доп. настройки', '%: дод. налаштування']],
  [/^(.+)_key_value$/, ['%: choices for extra settings', '%: варианты доп. настроек', '%: варіанти дод. налаштувань']],
  [/^(.+)_key_set$/, ['%: values of extra settings', '%: значения доп. настроек', '%: значення дод. налаштувань']],
];

/** An order keeps copies of its products, fields, options and their values, each under a prefix. */
const COLUMN_FAMILIES: Family[] = [
  [/^store_(.+)$/, ['% (product)', '% (товар)', '% (товар)']],
  [/^field_(.+)$/, ['% (field)', '% (поле)', '% (поле)']],
  [/^option_(.+)$/, ['% (option)', '% (опция)', '% (опція)']],
  [/^value_(.+)$/, ['% (value)', '% (значение)', '% (значення)']],
  [/^(.+)_curr_id$/, ['%: currency', '%: валюта', '%: валюта']],
];

function lookUp(
  listed: Record<string, Words>,
  families: readonly Family[],
  name: string,
  language: Language,
): string | undefined {
  const at = LANGUAGES.indexOf(language);
  if (Object.hasOwn(listed, name)) return listed[name]?.[at];
  for (const [pattern, words] of families) {
    const stem = pattern.exec(name)?.[1];
    const word = stem && lookUp(listed, families, stem, language);
    if (word) return words[at]?.replace('%', word);
  }
  return undefined;
}

/** `table` has no prefix. Undefined for a table that a stock store lacks. */
export function tableWord(table: string, language: Language): string | undefined {
  return lookUp(TABLES, TABLE_FAMILIES, table, language);
}

export function columnWord(column: string, language: Language, table = ''): string | undefined {
  return (
    lookUp(COLUMNS_OF_TABLES, [], `${table.replace(/^u_/, '')}.${column}`, language) ??
    lookUp(COLUMNS, COLUMN_FAMILIES, column, language)
  );
}
