import type { RowOf } from './tables.ts';

/** A folder or a tool of the catalog. */
export type CatalogNode = RowOf<'nodes'>;
export type Command = RowOf<'commands'>;
export type Field = RowOf<'fields'>;
export type Grant = RowOf<'grants'>;

/** Trees are in tree order; lists by `pos`, then `id`. A table is absent where the store lacks it, or it was not read. */
export type Registry = {
  nodes: CatalogNode[];
  commands: Command[];
  fields: Field[];
  grants: Grant[];
  sections?: RowOf<'sections'>[];
  sectionRights?: RowOf<'sectionRights'>[];
  notes?: RowOf<'notes'>[];
};

/** A module's file name: one flat name, so that it cannot leave `units/`. */
export const UNIT_FILE = /^[A-Za-z_]\w*\.php$/;

/** What agents call a tool by, which is also its module's namespace. */
export function addressOf(unit: string): string {
  return unit.replace(/\.php$/i, '').toUpperCase();
}

export function isTool(node: Pick<CatalogNode, 'folder' | 'unit'>): boolean {
  return !node.folder && node.unit !== '';
}

/** Each node's path, such as `Business -> Currencies`. Parents must come before their children. */
export function pathsOf(nodes: readonly Pick<CatalogNode, 'id' | 'parentId' | 'name'>[]): Map<number, string> {
  const paths = new Map<number, string>();
  for (const node of nodes) {
    const parent = paths.get(node.parentId);
    paths.set(node.id, parent === undefined ? node.name : `${parent} -> ${node.name}`);
  }
  return paths;
}

/** `UNIT.Command`, or the name alone of a command that is built in. */
export function commandAddress(unit: string, command: string): string {
  return unit ? `${unit}.${command}` : command;
}
