import { mkdir, rm, writeFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import type { Attachment } from '../../../shared/api/tools.ts';
import { contentProblem } from '../../../shared/call/checkFields.ts';
import { numberOrDigits } from '../../../shared/util/exactJson.ts';
import { inMegabytes, limits } from '../../../shared/util/limits.ts';
import { Refusal, refuse } from '../../../shared/util/refusal.ts';
import { identifier, list, matching, type Queryable, type Sql, sql, table } from '../database/sql.ts';
import { secretIn } from '../keys/secretContent.ts';
import { blocks, isWorkspace, listLocks } from '../locks/locks.ts';
import { takeIds } from '../schema/ids.ts';
import { fileEntities } from '../schema/links.ts';
import { hasColumn, readSchema, type Schema } from '../schema/schema.ts';
import type { Store } from '../store/store.ts';

/** `files/` may be served by a web server, which would run these or serve them as pages of the shop. */
const UNSAFE_EXTENSION =
  /^(ph(p\d*|ps|t|tml?|ar)|inc|[sx]?html?|xht|mht(ml)?|svgz?|[mc]?js|xml|xslt?|swf|cgi|pl|py|rb|sh|aspx?|jspx?|ht\w+|ini|conf(ig)?)$/;

/** Pictures, videos and documents. `x-cfb` is an old Word or Excel file. */
const ORDINARY_TYPE =
  /^(image|video)\/|^application\/(pdf|rtf|x-cfb|epub\+zip|vnd\.(openxmlformats-officedocument|oasis\.opendocument)\..+)$/;

export type CheckedAttachment = Attachment & { entity: string; elemId: string; kind: string; realName: string };

/** An entry of `$mParam['files']`. */
export type LaidFile = Record<string, unknown> & { entity: string; id: number; path: string; file_name: string };

/** `u_store` keeps its files in `u_files_store`. */
function fileTableOf(entity: string): string {
  return isWorkspace(entity) ? `u_files_${entity.slice(2)}` : `files_${entity}`;
}

/** A workspace's ids repeat between people. */
function isOwnRow(entity: string, userId: number): Sql {
  return matching(isWorkspace(entity) ? { user_id: userId } : {});
}

async function checkOne(
  store: Store,
  schema: Schema,
  attachment: Attachment,
  userId: number,
): Promise<CheckedAttachment> {
  const { entity, elem_id, kind_key, real_name } = attachment.entry;
  const workspaces = [...schema.keys()].filter((name) => isWorkspace(name) && schema.has(fileTableOf(name)));
  const entities = [...fileEntities(schema), ...workspaces];
  const unsafe = contentProblem(attachment.entry);
  if (unsafe) refuse(`An entry of files ${unsafe}`);
  if (typeof entity !== 'string' || !entities.includes(entity)) {
    refuse(
      `Unknown element entity: ${String(entity || 'none was named').slice(0, 100)}. Name entity as one of: ${entities.join(', ') || 'none in this store'}`,
    );
  }
  const secret = secretIn(attachment.content, store.address.password);
  if (secret) refuse(`An attachment holds ${secret}, and files/ is public. Send it without that`);
  const elemId = String(elem_id ?? '').slice(0, 100);
  const isId = /^\d{1,19}$/.test(elemId) && (typeof elem_id === 'string' || Number.isSafeInteger(elem_id));
  if (
    !isId ||
    !(await store.db.first(sql`SELECT id FROM ${table(entity)} WHERE id = ${elemId} AND ${isOwnRow(entity, userId)}`))
  ) {
    refuse(`Element not found: ${entity} id ${elemId}. Name elem_id as the id of a row that exists`);
  }
  const kind = String(kind_key || 'kBase');
  const rows = schema.has('key_value')
    ? await store.db.rows<{ name: string }>(
        sql`SELECT key_name AS name FROM {DBNICK}_key_value WHERE key_code = ${`FILES_${entity.replace(/^u_/, '').toUpperCase()}`} ORDER BY pos, id`,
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

/** Judged by their bytes, since the caller chooses the names. */
export async function areOrdinaryFiles(attachments: readonly Attachment[]): Promise<boolean> {
  for (const { content } of attachments) {
    const { fileTypeFromBuffer } = await import('file-type');
    const type = await fileTypeFromBuffer(content).catch(() => undefined);
    if (!ORDINARY_TYPE.test(type?.mime ?? '')) return false;
  }
  return true;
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
  for (const attachment of attachments) checked.push(await checkOne(store, schema, attachment, userId));
  const tables = checked.map(({ entity }) => fileTableOf(entity));
  // A tool opens a workspace in one call and fills it in later ones, so only a window's lock on one is in the way.
  const busy = locks.find(
    (lock) => blocks(lock, tables, userId) && (!isWorkspace(lock.table) || lock.operation !== ''),
  );
  if (busy)
    throw new Refusal(
      'busy',
      `The table ${busy.table} is in work right now, and nothing was written - try again later`,
      busy.table,
    );
  return checked;
}

/** The attachments of one call, as rows of its session and files of its scratch layer. */
export class LaidFiles {
  readonly entries: LaidFile[] = [];
  readonly #db: Queryable;
  /** The folder that holds `files/`. */
  readonly #root: string;
  readonly #userId: number;

  constructor(db: Queryable, root: string, userId: number) {
    this.#db = db;
    this.#root = root;
    this.#userId = userId;
  }

  async lay(store: Store, attachments: readonly CheckedAttachment[]): Promise<void> {
    const userId = this.#userId;
    const time = store.now();
    const folder = time.replace(/^(\d+)-(\d+)-(\d+) (\d+):(\d+).*/, 'files/$1/$2_$3/$4_$5/');
    const schema = await readSchema(
      store.db,
      attachments.map(({ entity }) => fileTableOf(entity)),
    );
    for (const { entity, elemId, kind, realName, content, entry } of attachments) {
      const home = fileTableOf(entity);
      const id = await takeIds(this.#db, home, 1, userId);
      const extension = extname(realName).slice(1).toLowerCase();
      const suffix = /^[a-z0-9]{1,8}$/.test(extension) && !UNSAFE_EXTENSION.test(extension) ? `.${extension}` : '';
      const fileName = `${home}_${userId}_${id}${suffix}`;
      const [last] = await this.#db.rows<{ pos: unknown }>(
        sql`SELECT MAX(pos) AS pos FROM ${table(home)} WHERE elem_id = ${elemId} AND ${isOwnRow(entity, userId)}`,
      );
      const elem_id = numberOrDigits(elemId);
      const shared = {
        id,
        elem_id,
        kind_key: kind,
        file_name: fileName,
        real_name: realName,
        pos: Number(last?.pos) + 1,
      };
      const row = Object.entries({
        ...shared,
        file_size: content.length,
        upload_time: time,
        upload_ok: 1,
        ...(isWorkspace(entity) && { user_id: userId }),
      }).filter(([column]) => hasColumn(schema, home, column));
      await this.#db.run(
        sql`INSERT INTO ${table(home)} (${list(row.map(([column]) => identifier(column)))}) VALUES (${list(row.map(([, value]) => value))})`,
      );
      this.entries.push({
        ...entry,
        ...shared,
        entity,
        path: folder,
        size: content.length,
        disk: `/store/${folder}${fileName}`,
      });
      await mkdir(join(this.#root, folder), { recursive: true, mode: 0o700 });
      await writeFile(join(this.#root, folder, fileName), content);
    }
  }

  /** Removes what was laid, and returns how many rows were still there. */
  async sweep(): Promise<number> {
    let swept = 0;
    for (const { entity, id, path, file_name } of this.entries.splice(0)) {
      await rm(join(this.#root, path, file_name), { force: true });
      swept += (
        await this.#db.run(
          sql`DELETE FROM ${table(fileTableOf(entity))} WHERE id = ${id} AND ${isOwnRow(entity, this.#userId)}`,
        )
      ).affectedRows;
    }
    return swept;
  }
}
