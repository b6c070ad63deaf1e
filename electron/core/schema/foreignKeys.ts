import { groupBy } from '../../../shared/registry/tree.ts';
import { type Queryable, sql } from '../database/sql.ts';

/** Tables go by their full names. */
export type ForeignKey = {
  parent: string;
  parentColumns: string[];
  child: string;
  childColumns: string[];
  onDelete: string;
  onUpdate: string;
};

type Constraint = Omit<ForeignKey, 'parentColumns' | 'childColumns'> & { name: string };

export async function readForeignKeys(db: Queryable): Promise<ForeignKey[]> {
  const constraints = await db.rows<Constraint>(sql`
    SELECT constraint_name AS name, referenced_table_name AS parent, table_name AS child, delete_rule AS onDelete, update_rule AS onUpdate
    FROM information_schema.referential_constraints WHERE constraint_schema = DATABASE() AND unique_constraint_schema = DATABASE()`);
  if (constraints.length === 0) return [];
  const columns = await db.rows<{ name: string; child: string; own: string; referred: string }>(sql`
    SELECT constraint_name AS name, table_name AS child, column_name AS own, referenced_column_name AS referred
    FROM information_schema.key_column_usage WHERE table_schema = DATABASE() AND referenced_column_name IS NOT NULL ORDER BY ordinal_position`);
  const byConstraint = groupBy(columns, ({ name, child }) => `${child}.${name}`);
  return constraints.map(({ name, ...constraint }) => {
    const pairs = byConstraint.get(`${constraint.child}.${name}`) ?? [];
    return {
      ...constraint,
      parentColumns: pairs.map(({ referred }) => referred),
      childColumns: pairs.map(({ own }) => own),
    };
  });
}

/** The foreign keys by which a change of these tables can reach others, however far. */
export function cascadesFrom(tables: readonly string[], keys: readonly ForeignKey[]): ForeignKey[] {
  const reached = new Set(tables);
  const passing = keys.filter(({ onDelete, onUpdate }) => /CASCADE|SET/.test(onDelete + onUpdate));
  for (const table of reached) for (const key of passing) if (key.parent === table) reached.add(key.child);
  return passing.filter(({ parent }) => reached.has(parent));
}
