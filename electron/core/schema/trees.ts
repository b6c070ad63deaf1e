import { branchOf, groupBy, layOut, type TreeLink } from '../../../shared/registry/tree.ts';
import { identifier, list, matching, type Queryable, type SqlValue, sql, table } from '../database/sql.ts';
import { takeIds } from './ids.ts';

/** Column values that pick one tree or list among those that a table holds. */
export type Scope = Readonly<Record<string, SqlValue>>;

type StoredNode = TreeLink & { level: number; index: number };

/** A tree kept as `tindex` (parent), `tlevel` (depth) and `absindex` (pre-order number). It takes no locks. */
export class StoredTree {
  readonly #db: Queryable;
  readonly #name: string;
  readonly #scope: Scope;

  constructor(db: Queryable, name: string, scope: Scope) {
    this.#db = db;
    this.#name = name;
    this.#scope = scope;
  }

  /** Adds a bare node as the parent's last child. Gives 0 when there is no such parent. */
  async add(parentId: number): Promise<number> {
    const nodes = await this.#read();
    if (parentId !== 0 && !nodes.some((node) => node.id === parentId)) return 0;
    const id = await takeIds(this.#db, this.#name, 1, Number(this.#scope.user_id ?? 0));
    const added: StoredNode = { id, parentId, level: 0, index: 0 };
    const place = layOut([...nodes, added]).find(({ node }) => node === added);
    if (!place) return 0;
    const row = { ...this.#scope, id, tindex: parentId, tlevel: place.level, absindex: place.index };
    await this.#db.run(
      sql`INSERT INTO ${table(this.#name)} (${list(Object.keys(row).map(identifier))}) VALUES (${list(Object.values(row))})`,
    );
    await this.#renumber([...nodes, { ...added, level: place.level, index: place.index }]);
    return id;
  }

  /** Makes a branch the parent's last child. False when either is missing, or the parent lies in the branch. */
  async move(id: number, parentId: number): Promise<boolean> {
    const nodes = await this.#read();
    const moved = nodes.find((node) => node.id === id);
    const hasParent = parentId === 0 || nodes.some((node) => node.id === parentId);
    if (!moved || !hasParent || branchOf(nodes, id).has(parentId)) return false;
    await this.#db.run(
      sql`UPDATE ${table(this.#name)} SET tindex = ${parentId} WHERE id = ${id} AND ${matching(this.#scope)}`,
    );
    await this.#renumber([...nodes.filter((node) => node !== moved), { ...moved, parentId }]);
    return true;
  }

  /** Swaps a branch with its neighbour. False at the edge. */
  async shift(id: number, down: boolean): Promise<boolean> {
    const nodes = await this.#read();
    const shifted = nodes.find((node) => node.id === id);
    const siblings = nodes.filter((node) => node.parentId === shifted?.parentId);
    const neighbour = shifted && siblings[siblings.indexOf(shifted) + (down ? 1 : -1)];
    if (!shifted || !neighbour) return false;
    await this.#renumber(nodes.map((node) => (node === shifted ? neighbour : node === neighbour ? shifted : node)));
    return true;
  }

  /** Removes a branch, and returns how many rows went. */
  async delete(id: number): Promise<number> {
    const nodes = await this.#read();
    if (!nodes.some((node) => node.id === id)) return 0;
    const branch = branchOf(nodes, id);
    await this.#remove([...branch]);
    await this.#renumber(nodes.filter((node) => !branch.has(node.id)));
    return branch.size;
  }

  /** Drops the nodes that the root does not reach, and renumbers the rest. */
  async repair(): Promise<{ gone: number; moved: number }> {
    const nodes = await this.#read();
    const reached = branchOf(nodes, 0);
    const lost = nodes.map((node) => node.id).filter((id) => !reached.has(id));
    if (lost.length > 0) await this.#remove(lost);
    return { gone: lost.length, moved: await this.#renumber(nodes) };
  }

  async #read(): Promise<StoredNode[]> {
    const rows = await this.#db.rows<Record<string, unknown>>(sql`
      SELECT id, tindex, tlevel, absindex FROM ${table(this.#name)} WHERE ${matching(this.#scope)} ORDER BY absindex, id`);
    return rows.map((row) => ({
      id: Number(row.id),
      parentId: Number(row.tindex),
      level: Number(row.tlevel),
      index: Number(row.absindex),
    }));
  }

  async #remove(ids: readonly number[]): Promise<void> {
    await this.#db.run(sql`DELETE FROM ${table(this.#name)} WHERE id IN (${list(ids)}) AND ${matching(this.#scope)}`);
  }

  /** Rows that slide by the same distance share a statement, so a sound tree takes three at most. */
  async #renumber(nodes: readonly StoredNode[]): Promise<number> {
    const moved = layOut(nodes).filter(({ node, level, index }) => node.level !== level || node.index !== index);
    for (const [slide, places] of groupBy(
      moved,
      ({ node, level, index }) => `${level - node.level} ${index - node.index}`,
    )) {
      const [levels = '', indexes = ''] = slide.split(' ');
      await this.#db.run(sql`
        UPDATE ${table(this.#name)} SET tlevel = tlevel + CAST(${levels} AS SIGNED), absindex = absindex + CAST(${indexes} AS SIGNED)
        WHERE id IN (${list(places.map(({ node }) => node.id))}) AND ${matching(this.#scope)}`);
    }
    return moved.length;
  }
}
