import { setImmediate } from 'node:timers/promises';
import { type MelbisMethod, melbisMethods, STOREFRONT_ONLY } from '../../../shared/units/melbisMethods.ts';
import { parsePlain } from '../../../shared/util/exactJson.ts';
import { didYouMean } from '../../../shared/util/nearest.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import { sqlErrorNumber } from '../database/databaseErrors.ts';
import { selectedToLinesInSteps } from '../php/worker/jsonl.ts';
import type { ReplyHead, ToWorker } from '../php/worker/protocol.ts';
import { ResultRows, type RowsPart } from '../sql/resultRows.ts';
import { directoryMethods } from './directories.ts';
import { eventMethods } from './events.ts';
import { linkMethods } from './links.ts';
import { type MethodHandler, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { pageMethods } from './pages.ts';
import { rightMethods } from './rights.ts';
import { rowWriteMethods } from './rowWrites.ts';
import { statementMethods } from './statements.ts';
import { systemMethods } from './system.ts';
import { tableLockMethods } from './tableLocks.ts';
import { treeMethods } from './trees.ts';

/** Those that depend on PHP's own values, and never reach the host under their name. */
type ShimMethod = Extract<
  MelbisMethod,
  | `${'SqlSelectEnum' | 'Enum' | 'SqlFetch' | 'SysPick'}${string}`
  | `Unit${'Name' | 'Func' | 'Run' | 'Inc' | 'Exists' | 'Param'}`
  | `Sql${'SelectStaticValue' | 'SelectLimit' | 'NumRows' | 'DataSeek'}`
  | ('DateTime' | 'RunTime' | 'FilePath' | 'DefineSelfConst' | 'Halt')
>;

/** What the shim's curl and streams ask under. */
const WEB = 'web';

const lookups = { ...directoryMethods, ...rightMethods };

const methods: Record<Exclude<MelbisMethod, ShimMethod>, MethodHandler> = {
  ...statementMethods,
  ...rowWriteMethods,
  ...tableLockMethods,
  ...treeMethods,
  ...linkMethods,
  ...systemMethods,
  ...pageMethods,
  ...eventMethods,
  ...lookups,
};

/** PHP's method names are not case-sensitive. */
const byLowerCase = new Map(Object.entries(methods).map(([name, handler]) => [name.toLowerCase(), handler]));

const lookupHandlers = new Set<MethodHandler>(Object.values(lookups));

const takesLine = new Set(
  Object.entries(melbisMethods).flatMap(([name, [parameters]]) =>
    parameters.startsWith('$line') ? name.toLowerCase() : [],
  ),
);

function whyMissing(name: string): string {
  if (STOREFRONT_ONLY.test(name))
    return `MELBIS()->${name} serves a storefront's pages, and is not supported in a tool`;
  return `MELBIS() has no method ${name} - ${didYouMean(name, Object.keys(melbisMethods))}see Toolroom's runtime reference`;
}

function replyWithPart(
  { names, from, json, hasBytes }: RowsPart,
  rest: Pick<ReplyHead, 'hasMore' | 'isKept'>,
): ToWorker {
  return { head: { hasBytes, select: { names, from }, ...rest }, frames: [json] };
}

function replyWithRows(call: ModuleCall, rows: ResultRows): ToWorker {
  const { names, count, hasBytes } = rows;
  const isKept = !call.isSelectInAnswer && rows.isLarge && !hasBytes && new Set(names).size === names.length;
  // PHP gets its reply first, and decodes the rows while they are turned into lines here.
  if (isKept)
    call.lastLargeSelect = setImmediate().then(() =>
      selectedToLinesInSteps({ json: rows.toJson() as Buffer, names, count }),
    );
  return replyWithPart(rows.lastPart(), { isKept });
}

function replyWith(call: ModuleCall, value: unknown): ToWorker {
  if (value instanceof ResultRows) return replyWithRows(call, value);
  if (value instanceof ReadyJson) return { head: { hasBytes: value.hasBytes }, frames: [value.json] };
  return { head: {}, frames: [JSON.stringify(value ?? null)] };
}

/** Runs the `MELBIS()` method that PHP asks for. A failure becomes an exception in the module. */
export async function answerQuestion(
  call: ModuleCall,
  question: Uint8Array,
  sendPart: (part: ToWorker) => void,
): Promise<ToWorker> {
  let name = '';
  try {
    const json = Buffer.from(question.buffer, question.byteOffset, question.length).toString();
    const [method, args, isSelectInAnswer] = parsePlain(json) as [string, unknown[], boolean];
    name = method;
    call.isSelectInAnswer = isSelectInAnswer;
    call.onPart = (part) => sendPart(replyWithPart(part, { hasMore: true }));
    if (name === WEB && call.askWeb) return replyWith(call, await call.askWeb(args[0]));
    const handler = byLowerCase.get(name.toLowerCase());
    if (!handler) return { head: { error: whyMissing(name) }, frames: [] };
    call.session.line = takesLine.has(name.toLowerCase()) && typeof args[0] === 'number' ? args[0] : 0;
    if (!lookupHandlers.has(handler)) {
      if (!/^SqlSelect/i.test(name)) call.answers.clear();
      return replyWith(call, await handler(call, ...args));
    }
    const reply = call.answers.get(json) ?? replyWith(call, await handler(call, ...args));
    call.answers.set(json, reply);
    return reply;
  } catch (error) {
    const source = sqlErrorNumber(error) ? `SQL error ${sqlErrorNumber(error)} in ${name}` : name;
    return { head: { error: `${source}: ${messageOf(error)}` }, frames: [] };
  }
}
