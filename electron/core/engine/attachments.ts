import { mkdir, rm, writeFile } from 'node:fs/promises';
import { dirname, extname, join } from 'node:path';
import type { Attachment } from '../../../shared/api/tools.ts';
import { contentProblem } from '../../../shared/call/checkFields.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { takeIds } from '../store/ids.ts';
import { fileEntities } from '../store/links.ts';
import { blocks, listLocks } from '../store/locks.ts';
import { hasColumn, readSchema, type Schema } from '../store/schema.ts';
import { identifier, list, type Queryable, sql, table } from '../store/sql.ts';
import type { Store } from '../store/store.ts';

/** `files/` may be served by a web server, which would run these or serve them as pages of the shop. */
const UNSAFE_EXTENSION =
  /^(ph(p\d*|ps|t|tml?|ar)|inc|[sx]?html?|xht|mht(ml)?|svgz?|[mc]?js|xml|xslt?|swf|cgi|pl|py|rb|sh|aspx?|jspx?|ht\w+|ini)$/;

export type CheckedAttachment = Attachment & { entity: string; elemId: string; kind: string; realName: string };

/** An entry of `$mParam['files']`. */
export type LaidFile = Record<string, unknown> & { entity: string; id: number; path: string };

function refuse(message: string): never {
  throw new Refusal('invalid', message);
}

async function checkOne(store: Store, schema: Schema, attachment: Attachment): Promise<CheckedAttachment> {
  const { entity, elem_id, kind_key, real_name } = attachment.entry;
  const entities = fileEntities(schema);
  const unsafe = contentProblem(attachment.entry);
  if (unsafe) refuse(`An entry of files ${unsafe}`);
  if (typeof entity !== 'string' || !entities.includes(entity)) {
    refuse(
      `Unknown element entity: ${String(entity || 'none was named').slice(0, 100)}. Name entity as one of: ${entities.join(', ') || 'none in this store'}`,
    );
  }
  const elemId = String(elem_id ?? '').slice(0, 100);
  const isId = /^\d{1,19}$/.test(elemId) && (typeof elem_id === 'string' || Number.isSafeInteger(elem_id));
  if (!isId || !(await store.db.first(sql`SELECT id FROM ${table(entity)} WHERE id = ${elemId}`))) {
    refuse(`Element not found: ${entity} id ${elemId}. Name elem_id as the id of a row that exists`);
  }
  const kind = String(kind_key || 'kBase');
  const rows = schema.has('key_value')
    ? await store.db.rows<{ name: string }>(
        sql`SELECT key_name AS name FROM {DBNICK}_key_value WHERE key_code = ${`FILES_${entity.toUpperCase()}`} ORDER BY pos, id`,
      )
    : [];
  const kinds = rows.map((row) => row.name);
  if (kinds.length > 0 ? !kinds.includes(kind) : kind.length > 100)
    refuse(
      `No group [${kind.slice(0, 100)}] among the files of ${entity}. Name kind_key as one of: ${kinds.join(', ')}`,
    );
  const realName = String(real_name ?? '').replace(/.*[\\/]/s, '');
  if (realName === '' || [...realName].length > 255)
    refuse('Every entry needs real_name - a file name of up to 255 characters');
  return { ...attachment, entity, elemId, kind, realName };
}

/** Checks every attachment before any is written. */
export async function checkAttachments(
  store: Store,
  attachments: readonly Attachment[],
  userId: number,
): Promise<CheckedAttachment[]> {
  if (attachments.length > limits.attachments)
    refuse(`A call carries ${limits.attachments} files at most - send them in several calls`);
  if (attachments.reduce((sum, { content }) => sum + content.length, 0) > limits.attachmentBytes) {
    refuse(
      `These files come to more than ${inMegabytes(limits.attachmentBytes)} together - send fewer or smaller ones`,
    );
  }
  const [schema, locks] = await Promise.all([readSchema(store.db), listLocks(store)]);
  const checked: CheckedAttachment[] = [];
  for (const attachment of attachments) checked.push(await checkOne(store, schema, attachment));
  const busy = locks.find((lock) =>
    blocks(
      lock,
      checked.map(({ entity }) => `files_${entity}`),
      userId,
    ),
  );
  if (busy) refuse(`The table ${busy.table} is in work right now, and nothing was written - try again later`);
  return checked;
}

/** The attachments of one call, as rows and files of the store, or of a rehearsal's copies of them. */
export class LaidFiles {
  readonly entries: LaidFile[] = [];
  readonly #db: Queryable;
  /** The folder that holds `files/`. */
  readonly #root: string;

  constructor(db: Queryable, root: string) {
    this.#db = db;
    this.#root = root;
  }

  async lay(store: Store, attachments: readonly CheckedAttachment[], userId: number): Promise<void> {
    const time = store.now();
    const folder = time.replace(/^(\d+)-(\d+)-(\d+) (\d+):(\d+).*/, 'files/$1/$2_$3/$4_$5');
    const schema = await readSchema(
      store.db,
      attachments.map(({ entity }) => `files_${entity}`),
    );
    for (const { entity, elemId, kind, realName, content, entry } of attachments) {
      const home = `files_${entity}`;
      const id = await takeIds(this.#db, home);
      const extension = extname(realName).slice(1).toLowerCase();
      const suffix = /^[a-z0-9]{1,8}$/.test(extension) && !UNSAFE_EXTENSION.test(extension) ? `.${extension}` : '';
      const fileName = `${home}_${userId}_${id}${suffix}`;
      const path = `${folder}/${fileName}`;
      const [last] = await this.#db.rows<{ pos: unknown }>(
        sql`SELECT MAX(pos) AS pos FROM ${table(home)} WHERE elem_id = ${elemId}`,
      );
      const elem_id = Number.isSafeInteger(Number(elemId)) ? Number(elemId) : elemId;
      const shared = {
        id,
        elem_id,
        kind_key: kind,
        file_name: fileName,
        real_name: realName,
        pos: Number(last?.pos) + 1,
      };
      const row = Object.entries({ ...shared, file_size: content.length, upload_time: time, upload_ok: 1 }).filter(
        ([column]) => hasColumn(schema, home, column),
      );
      await this.#db.run(
        sql`INSERT INTO ${table(home)} (${list(row.map(([column]) => identifier(column)))}) VALUES (${list(row.map(([, value]) => value))})`,
      );
      // Listed only now: had the insert failed on a taken id, a sweep would remove someone else's row.
      this.entries.push({ ...entry, ...shared, entity, path, size: content.length, disk: `/store/${path}` });
      await mkdir(dirname(join(this.#root, path)), { recursive: true });
      await writeFile(join(this.#root, path), content);
    }
  }

  /** Removes what was laid, and returns how many rows were still there. */
  async sweep(): Promise<number> {
    let swept = 0;
    for (const { entity, id, path } of this.entries.splice(0)) {
      await rm(join(this.#root, path), { force: true });
      swept += (await this.#db.run(sql`DELETE FROM ${table(`files_${entity}`)} WHERE id = ${id}`)).affectedRows;
    }
    return swept;
  }
}
