import type { Registry } from './registry.ts';

export type RegistryTable = keyof Registry;

/** One row before and after: null before for a new row, null after for a deleted one. Unsaved rows have negative ids. */
export type RowChange = {
  [Table in RegistryTable]: {
    table: Table;
    before: Registry[Table][number] | null;
    after: Registry[Table][number] | null;
  };
}[RegistryTable];

/** One file of `units/` before and after: null where it does not exist. */
export type FileChange = { name: string; before: string | null; after: string | null };

export type ChangeSet = { rows: RowChange[]; files: FileChange[] };
