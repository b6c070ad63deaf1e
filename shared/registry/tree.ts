export type TreeLink = { id: number; parentId: number };

/** Where a node stands: its depth from 0, and its pre-order number from 0. */
export type TreePlace<Node> = { node: Node; level: number; index: number };

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

/** The nodes under `rootId` in tree order. Siblings keep their order in `nodes`; unreachable nodes are left out. */
export function layOut<Node extends TreeLink>(nodes: readonly Node[], rootId = 0): TreePlace<Node>[] {
  const children = groupBy(nodes, (node) => node.parentId);
  const places: TreePlace<Node>[] = [];
  const pending: { node: Node; level: number }[] = [];
  const openBranch = (parentId: number, level: number): void => {
    for (const node of children.get(parentId)?.toReversed() ?? []) {
      // A stored tree may hold a cycle through the root of the walk.
      if (node.id !== rootId) pending.push({ node, level });
    }
  };
  openBranch(rootId, 0);
  for (let next = pending.pop(); next; next = pending.pop()) {
    places.push({ ...next, index: places.length });
    openBranch(next.node.id, next.level + 1);
  }
  return places;
}

/** The ids of a node and of everything under it. */
export function branchOf(nodes: readonly TreeLink[], id: number): Set<number> {
  return new Set([id, ...layOut(nodes, id).map((place) => place.node.id)]);
}
