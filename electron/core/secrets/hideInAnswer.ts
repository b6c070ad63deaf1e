import type { Answer, Crash } from '../../../shared/call/outcome.ts';
import type { ReadSecrets } from './readSecrets.ts';

/** A module's reply without the stored secrets that it read. Every door and every copy of it start from this. */
export async function hideInAnswer<Reply extends Answer | Crash>(reply: Reply, read: ReadSecrets): Promise<Reply> {
  const secrets = await read.known();
  if (reply.kind === 'crash') return { ...reply, text: secrets.hideInProse(reply.text) };
  return {
    ...reply,
    message: secrets.hideInProse(reply.message),
    detail: secrets.hideInJson(reply.detail),
    files: secrets.hideInJson(reply.files),
    extra: reply.extra.map(([key, json]) => [secrets.hideInValue(key), secrets.hideInJson(json)]),
    tables: reply.tables.map((table) => ({ ...table, jsonl: secrets.hideInLines(table.jsonl) })),
    ...(read.mayHaveStored && { mayTellSecret: true }),
  };
}
