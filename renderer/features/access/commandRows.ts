import { flagId, type GrantedId } from '../../../shared/access/grants.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { addressOf, pathsOf } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { layOut } from '../../../shared/registry/tree.ts';
import { SECTION_FLAGS } from '../../../shared/repository/flags.ts';
import { valueLabel } from '../../model/draft/labels.ts';
import { t } from './messages.ts';

/** A row of a folder or a tool stands for the shown commands under it. A section is like a tool, and its flags like commands. */
export type MatrixRow<Id extends GrantedId = GrantedId> = {
  key: string;
  kind: 'folder' | 'tool' | 'command';
  id: Id;
  level: number;
  name: string;
  descr: string;
  /** The catalog path of the node, or of the command's tool. */
  path: string;
  /** Null in the repository. */
  unit: string | null;
  searchText: string;
  commandIds: Id[];
};

export type CommandRow = MatrixRow<number>;

/** The row of a tool's command or of a section's flag. It is found by its parent's path and by `words`. */
function rowUnder<Id extends GrantedId>(
  parent: MatrixRow,
  { id, name, descr }: Pick<MatrixRow<Id>, 'id' | 'name' | 'descr'>,
  words: string,
): MatrixRow<Id> {
  const { path, unit, level } = parent;
  const searchText = `${path} ${words}`.toLowerCase();
  return {
    key: `command${id}`.replace(' ', '-'),
    kind: 'command',
    id,
    level: level + 1,
    name,
    descr,
    path,
    unit,
    searchText,
    commandIds: [id],
  };
}

/** Every node and command in the catalog's order. Made once, so that a keystroke only filters. */
export function catalogRows(registry: Registry): CommandRow[] {
  const paths = pathsOf(registry.nodes);
  return layOut(registry.nodes).flatMap(({ node, level }) => {
    const { id, name, descr, unit, folder } = node;
    const place = { path: paths.get(id) ?? '', unit: addressOf(unit), level };
    const kind = folder ? 'folder' : 'tool';
    const row: CommandRow = { ...place, key: `node${id}`, kind, id, name, descr, searchText: '', commandIds: [] };
    const commands = folder ? [] : childrenOf(registry, 'commands', id);
    return [row, ...commands.map((command) => rowUnder(row, command, `${unit} ${command.name}`))];
  });
}

/** The repository's sections with their flags, under one folder. */
function sectionRows(sections: Registry['sections'] = []): MatrixRow[] {
  const paths = pathsOf(sections);
  const blank = { descr: '', unit: null, searchText: '', commandIds: [] };
  const top = t('repository');
  const rows = layOut(sections).flatMap(({ node: { id, name, descr, folder }, level }): MatrixRow[] => {
    const path = `${top} -> ${paths.get(id)}`;
    const kind = folder ? 'folder' : 'tool';
    const row: MatrixRow = { ...blank, key: `section${id}`, kind, id, level: level + 1, name, descr, path };
    const flags = folder
      ? []
      : SECTION_FLAGS.map((flag) => ({ id: flagId(id, flag), name: valueLabel(flag), descr: '' }));
    return [row, ...flags.map((flag) => rowUnder(row, flag, flag.name))];
  });
  return [{ ...blank, key: 'repository', kind: 'folder', id: 0, level: 0, name: top, path: top }, ...rows];
}

export function matrixRows(registry: Registry): MatrixRow[] {
  return [...catalogRows(registry), ...sectionRows(registry.sections)];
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

export function withoutCollapsed(rows: readonly MatrixRow[], collapsed: ReadonlySet<string>): MatrixRow[] {
  let hiddenBelow = Number.POSITIVE_INFINITY;
  return rows.filter(({ kind, key, level }) => {
    if (level > hiddenBelow) return false;
    hiddenBelow = kind !== 'command' && collapsed.has(key) ? level : Number.POSITIVE_INFINITY;
    return true;
  });
}
