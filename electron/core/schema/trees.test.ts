import fc from 'fast-check';
import { expect, test } from 'vitest';
import { startTestStore } from '../../testing/testStore.ts';
import { StoredTree } from './trees.ts';

type Branch = { id: number; children: Branch[] };

const flatten = (branch: Branch): Branch[] => [branch, ...branch.children.flatMap(flatten)];
const rowsOf = (parent: Branch, tlevel = 0): object[] =>
  parent.children.flatMap((child) => [{ id: child.id, tindex: parent.id, tlevel }, ...rowsOf(child, tlevel + 1)]);

test('after any sequence of edits the stored tree is the one a plain model gives, and other scopes are untouched', async () => {
  await using shop = await startTestStore({ engine: 'MyISAM' });
  await shop.addTables({
    topic_alt: 'id INT UNSIGNED PRIMARY KEY, kind INT, tindex INT UNSIGNED, tlevel INT UNSIGNED, absindex INT UNSIGNED',
  });
  const step = fc.tuple(
    fc.constantFrom('add', 'add', 'add', 'move', 'move', 'up', 'down', 'delete'),
    fc.nat(),
    fc.nat(),
  );
  const expected = new Map<number, object[]>();

  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 40 }), async (steps) => {
      const kind = expected.size;
      const tree = new StoredTree(shop.db, 'topic_alt', { kind });
      const root: Branch = { id: 0, children: [] };
      for (const [action, a, b] of steps) {
        const all = flatten(root);
        const [node, target] = [all[a % all.length], all[b % all.length]];
        const siblings = all.find((branch) => branch.children.includes(node))?.children;
        const at = siblings?.indexOf(node) ?? -1;
        if (action === 'add' || !siblings) target.children.push({ id: await tree.add(target.id), children: [] });
        else if (action === 'delete')
          expect(await tree.delete(node.id)).toBe(flatten(siblings.splice(at, 1)[0]).length);
        else if (action === 'move') {
          const isLegal = !flatten(node).includes(target);
          expect(await tree.move(node.id, target.id)).toBe(isLegal);
          if (isLegal) target.children.push(...siblings.splice(at, 1));
        } else {
          const to = action === 'up' ? at - 1 : at + 1;
          expect(await tree.shift(node.id, action === 'down')).toBe(to in siblings);
          if (to in siblings) [siblings[at], siblings[to]] = [siblings[to], node];
        }
      }
      expected.set(
        kind,
        rowsOf(root).map((row, absindex) => ({ ...row, absindex, kind })),
      );
      expect(await shop.rows('SELECT * FROM ms_topic_alt ORDER BY kind, absindex')).toEqual(
        [...expected.values()].flat(),
      );
    }),
    { seed: 20270101, numRuns: 30, endOnFailure: true },
  );
});
