import { parseFieldType } from '../registry/fields.ts';
import { TABLES, valuesOf } from '../registry/tables.ts';
import type { DeclaredField } from './checkFields.ts';

/** A command as `tool_list` gives it to an agent that opens its tool. */
export function listedCommand(
  { name, may, descr }: { name: string; may: boolean; descr: string },
  fields: readonly DeclaredField[],
): object {
  const isFiles = (field: DeclaredField): boolean => parseFieldType(field.type)?.base === 'files';
  const files = fields.find(isFiles);
  const rows = fields.filter((field) => !isFiles(field)).map((field) => Object.values(valuesOf('fields', field)));
  return {
    name,
    may,
    descr,
    params: { columns: Object.keys(TABLES.fields.values), rows },
    files: files ? { required: Boolean(files.required), descr: files.descr } : null,
  };
}
