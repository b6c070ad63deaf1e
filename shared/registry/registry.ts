/** A folder or a tool of the catalog. `parentId` is 0 at the top; `pos` orders siblings. */
export type CatalogNode = {
  id: number;
  parentId: number;
  pos: number;
  name: string;
  descr: string;
  folder: boolean;
  /** The module's file name, such as `melbis_agent_currency.php`. */
  unit: string;
};

export type Command = { id: number; toolId: number; pos: number; name: string; descr: string };

/** `type` is kept as stored, so that a registry with an unknown type can still be browsed and repaired. */
export type Field = {
  id: number;
  commandId: number;
  pos: number;
  name: string;
  descr: string;
  type: string;
  required: boolean;
  default: string;
};

/** One of `userId` and `groupId` is set. */
export type Grant = { id: number; commandId: number; userId: number | null; groupId: number | null };

/** Nodes are in tree order; commands and fields by `pos`, then `id`. */
export type Registry = { nodes: CatalogNode[]; commands: Command[]; fields: Field[]; grants: Grant[] };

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
