import { flagId, type GrantedId } from '../../../shared/access/grants.ts';
import type { Command, Registry } from '../../../shared/registry/registry.ts';
import { addressOf, pathsOf } from '../../../shared/registry/registry.ts';
import { childrenOf } from '../../../shared/registry/registryEdits.ts';
import { layOut } from '../../../shared/registry/tree.ts';
import { SECTION_FLAGS } from '../../../shared/repository/flags.ts';
import { flagLabel } from '../../model/draft/sectionRights.ts';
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

/** Every node and command in the catalog's order. Made once, so that a keystroke only filters. */
export function allRows(registry: Registry): CommandRow[] {
  const paths = pathsOf(registry.nodes);
  return layOut(registry.nodes).flatMap(({ node, level }) => {
    const path = paths.get(node.id) ?? '';
    const place = { path, unit: addressOf(node.unit) };
    const commandRow = ({ id, name, descr }: Command): CommandRow => ({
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

/** The repository's sections with their flags, under one folder. */
export function sectionRows(sections: Registry['sections'] = []): MatrixRow[] {
  const paths = pathsOf(sections);
  const blank = { descr: '', unit: null, searchText: '', commandIds: [] };
  const top = t('repository');
  const rows = layOut(sections).flatMap(({ node: { id, name, descr, folder }, level }): MatrixRow[] => {
    const path = `${top} -> ${paths.get(id)}`;
    const flags = (folder ? [] : SECTION_FLAGS).map((flag): MatrixRow => {
      const [key, label] = [flagId(id, flag), flagLabel(flag)];
      const searchText = `${path} ${label}`.toLowerCase();
      return {
        ...blank,
        key: `flag${id}${flag}`,
        kind: 'command',
        id: key,
        level: level + 2,
        name: label,
        path,
        searchText,
        commandIds: [key],
      };
    });
    return [
      { ...blank, key: `section${id}`, kind: folder ? 'folder' : 'tool', id, level: level + 1, name, descr, path },
      ...flags,
    ];
  });
  return [{ ...blank, key: 'repository', kind: 'folder', id: 0, level: 0, name: top, path: top }, ...rows];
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
