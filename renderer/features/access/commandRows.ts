import type { Command, Registry } from '../../../shared/registry/registry.ts';
import { addressOf, pathsOf } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { layOut } from '../../../shared/registry/tree.ts';

/** A row of a folder or a tool stands for the shown commands under it. */
export type MatrixRow = {
  key: string;
  kind: 'folder' | 'tool' | 'command';
  id: number;
  level: number;
  name: string;
  descr: string;
  /** The catalog path of the node, or of the command's tool. */
  path: string;
  unit: string;
  searchText: string;
  commandIds: number[];
};

/** Every node and command in the catalog's order. Made once, so that a keystroke only filters. */
export function allRows(registry: Registry): MatrixRow[] {
  const paths = pathsOf(registry.nodes);
  return layOut(registry.nodes).flatMap(({ node, level }) => {
    const path = paths.get(node.id) ?? '';
    const place = { path, unit: addressOf(node.unit) };
    const commandRow = ({ id, name, descr }: Command): MatrixRow => ({
      ...place,
      key: `command${id}`,
      kind: 'command',
      id,
      level: level + 1,
      name,
      descr,
      searchText: `${path} ${node.unit} ${name}`.toLowerCase(),
      commandIds: [id],
    });
    const kind = node.folder ? 'folder' : 'tool';
    return [
      {
        ...place,
        key: `node${node.id}`,
        kind,
        id: node.id,
        level,
        name: node.name,
        descr: node.descr,
        searchText: '',
        commandIds: [],
      },
      ...(node.folder ? [] : childrenOf(registry, 'commands', node.id).map(commandRow)),
    ];
  });
}

/** The wanted commands, and the nodes above them. */
export function filterRows(rows: readonly MatrixRow[], isWanted: (command: MatrixRow) => boolean): MatrixRow[] {
  const above: MatrixRow[] = [];
  const kept: MatrixRow[] = [];
  for (const row of rows) {
    above.length = row.level;
    if (row.kind !== 'command') {
      const node = { ...row, commandIds: [] };
      above.push(node);
      kept.push(node);
    } else if (isWanted(row)) {
      for (const node of above) node.commandIds.push(row.id);
      kept.push(row);
    }
  }
  return kept.filter((row) => row.commandIds.length > 0);
}

export function withoutCollapsed(rows: readonly MatrixRow[], collapsed: ReadonlySet<number>): MatrixRow[] {
  let hiddenBelow = Number.POSITIVE_INFINITY;
  return rows.filter(({ kind, id, level }) => {
    if (level > hiddenBelow) return false;
    hiddenBelow = kind !== 'command' && collapsed.has(id) ? level : Number.POSITIVE_INFINITY;
    return true;
  });
}
