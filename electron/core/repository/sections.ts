import { type Actor, holds } from '../../../shared/access/rights.ts';
import { pathsOf } from '../../../shared/registry/registry.ts';
import type { RowOf } from '../../../shared/registry/tables.ts';
import { groupBy } from '../../../shared/registry/tree.ts';
import { SECTION_FLAGS, type SectionFlag } from '../../../shared/repository/flags.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { sql } from '../database/sql.ts';
import { reachesUser } from '../people/actor.ts';
import { featureTables } from '../registry/featureTables.ts';
import { readTables } from '../registry/readRegistry.ts';
import { type Columns, isAmong, toRows } from '../registry/storedRows.ts';
import type { Store } from '../store/store.ts';

export type OpenSection = RowOf<'sections'> & { path: string; may: SectionFlag[] };

export type OpenTopic = { id: number; name: string; sectionId: number };

export function requireRepository(store: Store): void {
  if (!featureTables(store).repository)
    throw new Refusal('not_found', 'This store has no repository: it needs the tables of Melbis Shop 6.5.1.');
}

export function required<Value>(value: Value | undefined, message: string): Value {
  if (value === undefined || value === '') throw new Refusal('invalid', message);
  return value;
}

/** The one rule of what an employee's agent reaches. A folder, or a section without a flag, does not exist for it. */
export class OpenSections {
  readonly #store: Store;
  readonly all: ReadonlyMap<number, OpenSection>;

  private constructor(store: Store, sections: OpenSection[]) {
    this.#store = store;
    this.all = new Map(sections.map((section) => [section.id, section]));
  }

  static async of(store: Store, actor: Actor): Promise<OpenSections> {
    requireRepository(store);
    const [{ sections = [] }, held] = await Promise.all([
      readTables(store, 'repository'),
      store.db.rows<Columns>(sql`
        SELECT r.* FROM {DBNICK}_user u JOIN {DBNICK}_agent_repo_right r WHERE u.id = ${actor.id} AND ${reachesUser(store)}`),
    ]);
    const rightsIn = groupBy(toRows('sectionRights', held), ({ sectionId }) => sectionId);
    const paths = pathsOf(sections);
    const open = sections.flatMap((section) => {
      const may = SECTION_FLAGS.filter(
        (flag) => holds(actor, 'saveRegistry') || rightsIn.get(section.id)?.some((right) => right[flag]),
      );
      return section.folder || may.length === 0 ? [] : { ...section, path: paths.get(section.id) ?? '', may };
    });
    return new OpenSections(store, open);
  }

  section(id: number | undefined, flag: SectionFlag): OpenSection {
    const section = this.all.get(required(id, 'repo is the number of a section, as repo_list shows it.'));
    if (!section) throw new Refusal('not_found', `No section ${id} is open to you - repo_list shows yours.`);
    if (section.may.includes(flag)) return section;
    throw new Refusal(
      'denied',
      `ACCESS_DENIED: your rights in section [${section.path}] do not hold ${flag}. The owner grants it in Toolroom, under Access.`,
    );
  }

  /** Those of the topics that exist for this employee. Refuses if one of them lacks the flag. */
  async topics(ids: Iterable<number>, flag: SectionFlag): Promise<OpenTopic[]> {
    const found = await this.#store.db.rows<OpenTopic>(
      sql`SELECT id, name, repo_id AS sectionId FROM {DBNICK}_agent_repo_topic WHERE ${isAmong('id', ids)}`,
    );
    return found.filter(({ sectionId }) => this.all.has(sectionId) && this.section(sectionId, flag));
  }

  async topic(id: number | undefined, flag: SectionFlag): Promise<OpenTopic> {
    const [topic] = await this.topics([required(id, 'topic is the number of a topic, as topic_list shows it.')], flag);
    if (!topic) throw new Refusal('not_found', `No topic ${id} - topic_list of its section shows them.`);
    return topic;
  }
}
