import { uniqBy } from 'es-toolkit';
import { foldHeader, usualColumnOf } from '../../../../shared/sheets/headers.ts';
import type { Mapping } from '../../../../shared/sheets/mapping.ts';

export const KINDS = ['text', 'number', 'date'] as const;

/** What one column of a file is taken as. With an empty key, it is not taken. */
export type Choice = { key: string; kind: (typeof KINDS)[number] };

export const NOT_TAKEN: Choice = { key: '', kind: 'text' };

/** A row's keys are declared nowhere, so they are read from the example in its field's description. */
export function exampleKeys(description: string): Choice[] {
  const found = [...description.matchAll(/"(\w+)"\s*:\s*(?:(-?\d)|("\d{4}-\d\d-\d\d))?/g)].map(
    ([, key = '', number, date]): Choice => ({ key, kind: number ? 'number' : date ? 'date' : 'text' }),
  );
  return uniqBy(found, ({ key }) => key);
}

/** A key takes the column of its own name, or else the first that price lists use for it. */
export function guessChoices(columns: readonly string[], keys: readonly Choice[]): Choice[] {
  if (keys.length === 0)
    return columns.map((key) => (/^[a-z][a-z\d_]+$/.test(key) ? { key, kind: 'text' } : NOT_TAKEN));
  const choices = columns.map((header) => keys.find(({ key }) => foldHeader(key) === foldHeader(header)));
  for (const choice of keys.filter((each) => !choices.includes(each))) {
    const usual = usualColumnOf(choice.key);
    const fits = (header: string, at: number): boolean => !choices[at] && usualColumnOf(header) === usual;
    // A list that has both a code and an article has its own number in the first.
    const article = columns.findIndex((header, at) => fits(header, at) && /артикул|article|sku/i.test(header));
    const at = article >= 0 ? article : columns.findIndex(fits);
    if (usual && at >= 0) choices[at] = choice;
  }
  return choices.map((choice) => choice ?? NOT_TAKEN);
}

/** Undefined unless the file has every column of the mapping. */
export function choicesOf(columns: readonly string[], mapping: Mapping | undefined): Choice[] | undefined {
  if (!mapping) return undefined;
  const keys = new Map(Object.entries(mapping.columns).map(([key, header]) => [foldHeader(header), key]));
  const choices = columns.map((header): Choice => {
    const key = keys.get(foldHeader(header)) ?? '';
    return { key, kind: mapping.numbers?.includes(key) ? 'number' : mapping.dates?.includes(key) ? 'date' : 'text' };
  });
  return choices.filter(({ key }) => key !== '').length === keys.size ? choices : undefined;
}

export function mappingOf(columns: readonly string[], choices: readonly Choice[]): Mapping {
  const taken = choices.map((choice, at) => ({ ...choice, header: columns[at] ?? '' })).filter(({ key }) => key !== '');
  const keysOf = (wanted: Choice['kind']): string[] | undefined => {
    const keys = taken.filter(({ kind }) => kind === wanted).map(({ key }) => key);
    return keys.length > 0 ? keys : undefined;
  };
  return {
    columns: Object.fromEntries(taken.map(({ key, header }) => [key, header])),
    numbers: keysOf('number'),
    dates: keysOf('date'),
  };
}
