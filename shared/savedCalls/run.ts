import type { Input, Method, Output } from '../api/index.ts';
import { writeExact } from '../util/exactJson.ts';
import { messageOf, Refusal, type RefusalCode } from '../util/refusal.ts';
import { MASK } from '../util/secrets.ts';
import { unmetExpectations } from './expectations.ts';
import { type CallFile, type CallFolder, readAttachments, readRowsSource } from './folder.ts';

/** The store as the runner needs it. The door adds its own way to cancel. */
type Call = <M extends Method>(method: M, input: Input<M>) => Promise<Output<M>>;

/** A call passed when it has no failures. */
export type CallResult = { path: string; failures: string[]; ms?: number };

const ENDS_THE_RUN: readonly RefusalCode[] = ['no_connection', 'signed_out', 'cancelled'];

/** Undefined for the caller, who needs no right to run as themselves. */
export async function employeeOfLogin(call: Call, login: string | undefined): Promise<number | undefined> {
  if (login === undefined) return undefined;
  const isNamed = (user: { login: string }): boolean => user.login.toLowerCase() === login.toLowerCase();
  if (isNamed((await call('session.get', {})).actor)) return undefined;
  const [user, namesake] = (await call('people.get', {})).users.filter(isNamed);
  if (user && !namesake) return user.id;
  throw new Refusal('not_found', {
    en: `The store has ${user ? 'more than one' : 'no'} login [${login}]. Correct "as".`,
    ru: `В магазине нет единственного сотрудника с логином [${login}]. Исправьте "as".`,
    uk: `У магазині немає єдиного працівника з логіном [${login}]. Виправте "as".`,
  });
}

/** Runs the files in order, and yields each result as it comes. The window and `toolroom test` both run here. */
export async function* runSavedCalls(
  call: Call,
  folder: CallFolder,
  files: readonly CallFile[],
  mode: Pick<Input<'tools.run'>, 'rehearse' | 'unsaved'>,
): AsyncGenerator<CallResult> {
  const employees = new Map<string | undefined, number | undefined>();
  const runOne = async (file: CallFile): Promise<Omit<CallResult, 'path'>> => {
    if ('problem' in file) return { failures: [file.problem] };
    const { unit, command, as, params, expect } = file.call;
    if (!mode.rehearse && writeExact(params).includes(MASK))
      return { failures: [`It has ${MASK} in place of a secret. Rehearse it, or write a value into the file.`] };
    if (!employees.has(as)) employees.set(as, await employeeOfLogin(call, as));
    const outcome = await call('tools.run', {
      unit,
      command,
      params: writeExact(params),
      files: await readAttachments(folder, file.path, file.call),
      rowsSource: await readRowsSource(folder, file.path, file.call),
      asUserId: employees.get(as),
      ...mode,
    });
    if (outcome.verdict === 'cancelled') throw new Refusal('cancelled', 'Cancelled.');
    return { failures: unmetExpectations(expect, outcome), ms: outcome.time.server };
  };
  for (const file of files) {
    const result = await runOne(file).catch((error: unknown) => {
      if (error instanceof Refusal && ENDS_THE_RUN.includes(error.code)) throw error;
      return { failures: [messageOf(error)] };
    });
    yield { path: file.path, ...result };
  }
}
