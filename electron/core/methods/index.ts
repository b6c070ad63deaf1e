import { isSafeNumber, parse as parseLosslessly } from 'lossless-json';
import { type MelbisMethod, melbisMethods, unsupportedMethods } from '../../../shared/units/melbisMethods.ts';
import { didYouMean } from '../../../shared/util/nearest.ts';
import { messageOf } from '../../../shared/util/refusal.ts';
import type { ToWorker } from '../php/worker/protocol.ts';
import { sqlErrorNumber } from '../store/databaseErrors.ts';
import { linkMethods } from './links.ts';
import { type MethodHandler, type ModuleCall, ReadyJson } from './moduleCall.ts';
import { rightMethods } from './rights.ts';
import { rowWriteMethods } from './rowWrites.ts';
import { statementMethods } from './statements.ts';
import { systemMethods } from './system.ts';
import { tableLockMethods } from './tableLocks.ts';
import { treeMethods } from './trees.ts';

type ShimMethod = 'DateTime' | 'SqlSelectStaticValue';

const methods: Record<Exclude<MelbisMethod, ShimMethod>, MethodHandler> = {
  ...statementMethods,
  ...rowWriteMethods,
  ...tableLockMethods,
  ...treeMethods,
  ...linkMethods,
  ...systemMethods,
  ...rightMethods,
};

/** PHP's method names are not case-sensitive. */
const byLowerCase = new Map(Object.entries(methods).map(([name, handler]) => [name.toLowerCase(), handler]));

const takesLine = new Set(
  Object.entries(melbisMethods).flatMap(([name, [parameters]]) =>
    parameters.startsWith('$line') ? name.toLowerCase() : [],
  ),
);

/** PHP's integers have 64 bits. Those that JavaScript would round stay digits, which is how they are bound anyway. */
function parseQuestion(bytes: Uint8Array): [method: string, args: unknown[]] {
  const json = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString();
  if (!/[:,[]-?\d{16}/.test(json)) return JSON.parse(json);
  return parseLosslessly(json, undefined, (digits) => (isSafeNumber(digits) ? Number(digits) : digits)) as [
    string,
    unknown[],
  ];
}

function whyMissing(name: string): string {
  if (unsupportedMethods.some((method) => method.toLowerCase() === name.toLowerCase()))
    return `MELBIS()->${name} is not supported by Toolroom`;
  return `MELBIS() has no method ${name} - ${didYouMean(name, Object.keys(melbisMethods))}see Toolroom's runtime reference`;
}

/** Runs the `MELBIS()` method that PHP asks for. A failure becomes an exception in the module. */
export async function answerQuestion(call: ModuleCall, question: Uint8Array): Promise<ToWorker> {
  let name = '';
  try {
    const [method, args] = parseQuestion(question);
    name = method;
    const handler = byLowerCase.get(name.toLowerCase());
    if (!handler) return { head: { error: whyMissing(name) }, frames: [] };
    call.session.line = takesLine.has(name.toLowerCase()) && typeof args[0] === 'number' ? args[0] : 0;
    const value = await handler(call, ...args);
    if (!(value instanceof ReadyJson)) return { head: {}, frames: [JSON.stringify(value ?? null)] };
    if (value.hasBytes) return { head: { hasBytes: true }, frames: [value.json] };
    return { head: typeof value.json === 'string' ? {} : { isLarge: true }, frames: [value.json] };
  } catch (error) {
    const source = sqlErrorNumber(error) ? `SQL error ${sqlErrorNumber(error)} in ${name}` : name;
    return { head: { error: `${source}: ${messageOf(error)}` }, frames: [] };
  }
}
