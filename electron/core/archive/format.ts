import { createHash } from 'node:crypto';
import { mapValues } from 'es-toolkit';
import { z } from 'zod';
import { archiveLimits } from '../../../shared/archive/archive.ts';
import { type CatalogNode, type Registry, UNIT_FILE } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { type Property, TABLES, type ValuesOf, valuesOf } from '../../../shared/registry/tables.ts';

export function compact(value: unknown): Buffer {
  return Buffer.from(JSON.stringify(value));
}

export function indented(value: unknown): Buffer {
  return Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
}

/** The content of a tool's file. */
export function describeTool(registry: Registry, { id, unit, name, descr }: CatalogNode, write = compact): Buffer {
  const commands = childrenOf(registry, 'commands', id).map((command) => ({
    ...valuesOf('commands', command),
    params: childrenOf(registry, 'fields', command.id).map((field) => valuesOf('fields', field)),
  }));
  return write({ unit, name, descr, commands });
}

export function md5Of(content: Uint8Array | string): string {
  return createHash('md5').update(content).digest('hex');
}

// PHP writes the same value as a number or a text, and an unset one as null.
const text = z
  .union([z.string(), z.number()])
  .nullish()
  .transform((value) => String(value ?? ''));

// A CHAR column drops trailing spaces, so with them a value would differ again after every transfer.
const chars = text.transform((value) => value.replace(/(?<! ) +$/, '')).pipe(z.string().max(1000));

const flag = z
  .literal([true, false, 0, 1, '0', '1'])
  .nullish()
  .transform((value) => Number(value) === 1);

/** The length is checked first, or a million bad entries would each get an error of their own. */
function listOf<Entry extends z.ZodType>(entry: Entry): z.ZodType<z.output<Entry>[]> {
  return z
    .array(z.unknown())
    .max(archiveLimits.entries)
    .pipe(z.array(entry) as z.ZodType<z.output<Entry>[], unknown[]>);
}

const md5 = z.string().toLowerCase();

/** `children` are parsed level by level, so that depth can be limited. */
export const nodeSchema = z.object({
  name: chars,
  descr: text,
  unit: z
    .string()
    .refine((unit) => unit === '' || UNIT_FILE.test(unit), "is not a module's plain file name")
    .optional(),
  children: z.array(z.unknown()).optional(),
});

const format = z.literal([1, '1'], 'only format 1 is known');

export const folderIndexSchema = z.object({
  tree: z.array(z.unknown()),
  partial: flag,
  melbis: z.object({ format }).optional(),
});

/** A folder that was zipped, as git hosts do it: its files are listed without sums. */
export const zippedFolderSchema = z.object({ files: listOf(z.string()).refine((names) => names.length > 0) });

export const indexSchema = folderIndexSchema.extend({
  melbis: z.object({ format, domain: text, stamp: text }),
  files: z.union([
    listOf(z.object({ name: z.string(), md5 })),
    z
      .record(z.string(), z.union([z.object({ md5 }), md5.transform((sum) => ({ md5: sum }))]))
      .transform((byPath) => Object.entries(byPath).map(([name, file]) => ({ name, md5: file.md5 }))),
  ]),
});

export const toolSchema = z.object({ commands: z.array(z.unknown()) });

export const toolTitleSchema = nodeSchema.pick({ name: true, descr: true });

const SCHEMAS: Record<Property['kind'], z.ZodType> = { flag, line: chars, text, holder: z.never() };

/** An archive that is older than a property gives that property's blank value. */
function valuesIn<Table extends 'commands' | 'fields'>(
  table: Table,
): { [Key in keyof ValuesOf<Table>]: z.ZodType<ValuesOf<Table>[Key]> } {
  return mapValues(TABLES[table].values, ({ kind, blank }) => SCHEMAS[kind].default(blank)) as never;
}

export const fieldSchema = z.object(valuesIn('fields'));

export const commandSchema = z.object({
  ...valuesIn('commands'),
  params: listOf(fieldSchema).default([]),
});
