import { byId } from '../../../../shared/registry/changeSet.ts';
import type { CatalogNode, Registry } from '../../../../shared/registry/registry.ts';
import { childrenOf } from '../../../../shared/registry/registryEdits.ts';

/** `isOpen` is undefined for a node with nothing under it. */
export type TreeRow = { node: CatalogNode; level: number; isOpen: boolean | undefined };

/** The nodes that match by their own or a command's name, with all above and below them. */
function matching(registry: Registry, filter: string): Set<number> {
  const matches = ({ name }: { name: string }): boolean => name.toLowerCase().includes(filter);
  const found = new Set<number>();
  for (const node of registry.nodes) {
    const isMatch =
      matches(node) || matches({ name: node.unit }) || childrenOf(registry, 'commands', node.id).some(matches);
    if (isMatch || found.has(node.parentId)) found.add(node.id);
  }
  const nodes = byId(registry.nodes);
  // A set's loop also visits what is added on the way.
  for (const id of found) found.add(nodes.get(id)?.parentId ?? 0);
  return found;
}

/** The rows of the tree that are on show. A filter opens every branch that it finds something in. */
export function treeRows(registry: Registry, closedIds: readonly number[], filter: string): TreeRow[] {
  const wanted = filter.trim() === '' ? undefined : matching(registry, filter.trim().toLowerCase());
  const closed = new Set(wanted ? [] : closedIds);
  const levelsOfOpen = new Map([[0, 0]]);
  const rows: TreeRow[] = [];
  for (const node of registry.nodes) {
    const above = levelsOfOpen.get(node.parentId);
    if (above === undefined || wanted?.has(node.id) === false) continue;
    const isOpen = childrenOf(registry, 'nodes', node.id).length > 0 ? !closed.has(node.id) : undefined;
    if (isOpen) levelsOfOpen.set(node.id, above + 1);
    rows.push({ node, level: above + 1, isOpen });
  }
  return rows;
}
