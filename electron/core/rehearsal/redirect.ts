import type { Catalog } from '../sql/catalog.ts';
import type { ModuleConnection } from '../sql/moduleConnection.ts';
import { type Edit, edited, isName, quoted, type Reference, referencesOf, standIn } from '../sql/references.ts';
import { keyword, type Token, tokensOf } from '../sql/tokens.ts';
import { Obstacle } from './obstacle.ts';
import type { Overlay } from './overlay.ts';
import { dropTemporary, duplicate } from './temporary.ts';

/** After this many passes over a real table, one whole copy is the cheaper way. */
const MOST_JOINS = 6;

type Named = { sql: string; tokens: readonly Token[]; references: readonly Reference[]; listed?: readonly Token[] };

/** The columns of a table that a statement can mean. A narrow union is many times faster in a join. */
function namedColumns({ real }: Overlay, { tokens, references }: Named): string[] {
  const aliases = references.filter(({ table }) => table === real.name).map(({ alias }) => alias.toLowerCase());
  const own = tokens.filter(
    (_, at) => keyword(tokens[at - 1]) !== '.' || aliases.includes(tokens[at - 2]?.text.toLowerCase() ?? ''),
  );
  const hasWildcard = own.some(
    (token, at) =>
      keyword(token) === 'NATURAL' || (token.text === '*' && /^(SELECT|DISTINCT|,|\.)$/.test(keyword(own[at - 1]))),
  );
  const words = new Set(own.filter(isName).map(({ text }) => text.toLowerCase()));
  return real.names.filter(
    (name, at) => (hasWildcard ? real.visibleNames.includes(name) : at === 0) || words.has(name.toLowerCase()),
  );
}

/** The server carries `WHERE s.id = 5` and `IN (5, 6)` into a union, and so reads only those rows. */
function isPickedByKey({ real }: Overlay, { tokens, references }: Named): boolean {
  const aliases = references.filter(({ table }) => table === real.name).map(({ alias }) => alias);
  const text = tokens.map((token) => (/^['\d]/.test(token.text) ? '?' : token.text.toLowerCase())).join(' ');
  const picks = (alias: string): boolean =>
    real.key.some(({ name }) =>
      ['= ?', 'in ( ?'].some((test) => text.includes(` ${alias} . ${name} ${test}`.toLowerCase())),
    );
  return !text.includes(' or ') && aliases.every(picks);
}

/** A union has no index to search, sorts an ENUM as text, and is slow to join when it holds long values. */
function needsWholeCopy(overlay: Overlay, statement: Named): boolean {
  const words = new Set(statement.tokens.map(keyword));
  const names = namedColumns(overlay, statement);
  const { columns } = overlay.real;
  const sortsEnum =
    words.has('ORDER') && columns.some(({ name, kind }) => kind === 'enum' && words.has(name.toUpperCase()));
  if (words.has('MATCH') || sortsEnum) return true;
  if (statement.references.length === 1 || isPickedByKey(overlay, statement)) return false;
  return (
    columns.some(({ name, kind }) => names.includes(name) && /long|bytes/.test(kind)) || ++overlay.joins > MOST_JOINS
  );
}

/** Points one statement at the overlays. The duplicates that it makes last until it is disposed of. */
export class Redirect {
  readonly #connection: ModuleConnection;
  readonly #catalog: Catalog;
  readonly #overlays: ReadonlyMap<string, Overlay>;
  readonly #statement: Named;
  readonly #sources = new Map<Reference, string>();
  readonly #duplicates: string[] = [];

  constructor(
    connection: ModuleConnection,
    catalog: Catalog,
    overlays: ReadonlyMap<string, Overlay>,
    statement: Named,
  ) {
    this.#connection = connection;
    this.#catalog = catalog;
    this.#overlays = overlays;
    this.#statement = statement;
  }

  /** Finds what each table is read from. `written` are the references that the statement writes to. */
  async prepare(written: readonly Reference[] = []): Promise<void> {
    const { references } = this.#statement;
    await this.#requireNoHiddenRead();
    const used = new Set(written.map((reference) => this.#overlayOf(reference)));
    for (const reference of references.filter((one) => !written.includes(one))) {
      const overlay = this.#overlayOf(reference);
      if (!overlay) continue;
      if (!overlay.isWhole && needsWholeCopy(overlay, this.#statement)) await overlay.copyWhole();
      const copy = async (name: string): Promise<string> => {
        this.#duplicates.push(await duplicate(this.#connection, name));
        return this.#duplicates.at(-1) ?? '';
      };
      const layers = used.has(overlay)
        ? { rows: await copy(overlay.rows), claims: await copy(overlay.claims) }
        : overlay;
      used.add(overlay);
      this.#sources.set(reference, overlay.source(namedColumns(overlay, this.#statement), layers));
    }
  }

  /** The statement with every table read as the rehearsal has left it, but for `real`. */
  reading(real?: Reference): string {
    const { sql, references } = this.#statement;
    const edits = references.flatMap((reference): Edit[] => {
      const overlay = this.#overlayOf(reference);
      if (!overlay || reference === real) return [];
      return [
        standIn(reference, this.#sources.get(reference) ?? overlay.source(namedColumns(overlay, this.#statement))),
      ];
    });
    return edited(sql, edits);
  }

  /** The statement with its writes going to the overlays' rows. Not every statement admits an alias, so names change. */
  async writing(written: readonly Reference[]): Promise<string> {
    const { sql, tokens, references, listed = [] } = this.#statement;
    const renamed = new Map(
      written.flatMap((one) => (one.hasAlias ? [] : [[one.table, this.#overlayOf(one)?.rows] as const])),
    );
    const edits: Edit[] = [];
    for (const reference of references) {
      const { start, end } = reference;
      const alias = reference.hasAlias ? reference.alias : (renamed.get(reference.table) ?? reference.alias);
      const rows = written.includes(reference) ? this.#overlayOf(reference)?.rows : undefined;
      // The server opens every table of an UPDATE's own list for writing, which a read-only session refuses.
      const isShielded =
        reference.isOuter && !written.includes(reference) && !(await this.#catalog.shapeOf(reference))?.isTemporary;
      const source =
        this.#sources.get(reference) ??
        (isShielded ? `(SELECT * FROM ${sql.slice(start, reference.sourceEnd)})` : undefined);
      if (rows) edits.push({ start, end, text: rows });
      else if (source) edits.push(standIn({ ...reference, alias }, source));
    }
    tokens.forEach((token, at) => {
      const name =
        isName(token) && (keyword(tokens[at + 1]) === '.' || listed.includes(token)) && renamed.get(token.text);
      if (name && !references.some(({ start }) => start === token.start)) edits.push({ ...token, text: quoted(name) });
    });
    return edited(sql, edits);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await dropTemporary(this.#connection, this.#duplicates);
  }

  #overlayOf(reference: Reference): Overlay | undefined {
    return this.#catalog.isLocal(reference) ? this.#overlays.get(reference.table) : undefined;
  }

  /** A written table that is reached in any way but by its name would be read as it really is. */
  async #requireNoHiddenRead(): Promise<void> {
    const { sql, tokens, references, listed = [] } = this.#statement;
    if (this.#overlays.size === 0) return;
    const stray = tokens.find(
      (token, at) =>
        isName(token) &&
        this.#overlays.has(token.text) &&
        keyword(tokens[at + 1]) !== '.' &&
        keyword(tokens[at - 1]) !== 'LIKE' &&
        !listed.includes(token) &&
        !references.some(({ end }) => end === token.end),
    );
    if (stray)
      throw new Obstacle(`it names ${stray.text}, which it has written, in a way that no copy can stand in for`);
    const [called] = await this.#catalog.calledFunctions(sql);
    if (called)
      throw new Obstacle(`it calls the stored function ${called.name}, which would not see what it has written`);
    const reached = references.map((reference) => ({ reference, view: '' }));
    for (const { reference, view } of reached) {
      if (view && this.#overlayOf(reference))
        throw new Obstacle(`it reads ${reference.table}, which it has written, through the view ${view}`);
      const shape = await this.#catalog.shapeOf(reference);
      for (const inner of shape?.isView ? referencesOf([...tokensOf(shape.definition)]) : [])
        reached.push({ reference: inner, view: view || reference.table });
    }
  }
}
