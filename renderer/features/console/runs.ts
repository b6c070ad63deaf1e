import { mapValues } from 'es-toolkit';
import { create } from 'zustand';
import type { CallRequest } from '../../../shared/api/tools.ts';
import type { Outcome, Verdict } from '../../../shared/call/outcome.ts';
import { parsePlain, writeExact } from '../../../shared/util/exactJson.ts';
import { Refusal } from '../../../shared/util/refusal.ts';
import { MASK, maskJson } from '../../../shared/util/secrets.ts';
import { type Address, keyOf } from '../../model/draft/callTarget.ts';
import { persisted } from '../../platform/persisted.ts';
import { takeBases } from './basis.ts';
import { withinBudget } from './budget.ts';
import type { Basis } from './outdated.ts';
import { invalidateAfterCall, runTool } from './queries.ts';

/** A line of the history. It outlives a restart, and its answer does not. */
export type Run = Address & {
  id: string;
  at: number;
  asUserId?: number;
  rehearsed: boolean;
  /** Null where the store gave no outcome at all. */
  verdict: Verdict | null;
  /** With a mask for each secret or long value. */
  params?: string;
  /** The names of its files, which are not kept. */
  fileNames?: string[];
  /** Its number in Activity, if it wrote. */
  call?: number;
};

export type Answered = { request: CallRequest; outcome: Outcome; at: number; tripMs: number; basis: Basis };

/** `form` stands for what the form held when the call was made. */
export type Exchange = { id: string; form: string } & (Answered | { request: CallRequest; error: unknown });

type Exchanges = {
  /** Newest first. */
  kept: Exchange[];
  /** Chosen from the history, and shown in place of its command's latest. */
  chosenId?: string;
  cancel?: () => void;
};

const KEPT_RUNS = 100;
const KEPT_PARAMS_CHARACTERS = 4000;
const KEPT_VALUE_CHARACTERS = 500;

export const useHistory = persisted<{ runs: Run[] }>('console-history', { runs: [] });
export const useExchanges = create<Exchanges>(() => ({ kept: [] }));

function verdictOf(exchange: Exchange): Verdict | null {
  if ('outcome' in exchange) return exchange.outcome.verdict;
  return exchange.error instanceof Refusal && exchange.error.code === 'cancelled' ? 'cancelled' : null;
}

/** The fields, short enough to keep or to read: secrets are masked, and `standIn` takes the place of a long value. */
export function keptParams(params: string, standIn = MASK): string | undefined {
  if (params.length <= KEPT_PARAMS_CHARACTERS) return maskJson(params);
  try {
    const shorten = (value: unknown): unknown =>
      JSON.stringify(value).length > KEPT_VALUE_CHARACTERS ? standIn : value;
    const short = writeExact(mapValues(parsePlain(params) as Record<string, unknown>, shorten));
    return short.length <= KEPT_PARAMS_CHARACTERS ? maskJson(short) : undefined;
  } catch {
    return undefined;
  }
}

function fileNamesIn({ files, rowsSource }: CallRequest): string[] {
  return [...(rowsSource ? [rowsSource.name] : []), ...files.map(({ entry }) => String(entry.real_name))];
}

/** Makes a call, and notes what its result rests on. */
export async function answerTo(request: CallRequest, signal: AbortSignal): Promise<Answered> {
  const [at, started] = [Date.now(), performance.now()];
  const reply = runTool(request, { signal }).then((outcome) => ({ outcome, tripMs: performance.now() - started }));
  const takeBasis = async (): Promise<Basis> => (await takeBases([request], request.unsaved))[0] as Basis;
  const [answer, before] = await Promise.all([reply, takeBasis()]);
  // Such a run may have written and taken back before it made its new prediction.
  const basis = answer.outcome.verdict === 'changed_since' ? await takeBasis() : before;
  return { ...answer, request, at, basis };
}

/** Makes one call at a time, and adds it to the history however it ends. */
export async function send(request: CallRequest, form: string): Promise<Exchange | undefined> {
  if (useExchanges.getState().cancel) return undefined;
  const { unit, command, asUserId, rehearse, params } = request;
  const [id, at] = [crypto.randomUUID(), Date.now()];
  const controller = new AbortController();
  useExchanges.setState({ cancel: () => controller.abort() });
  // The store keeps a rehearsal's rows, so that all of them can be searched and named.
  const sent = rehearse ? { ...request, keepsPrediction: true } : request;
  const exchange: Exchange = await answerTo(sent, controller.signal).then(
    (answered) => ({ id, form, ...answered, request }),
    (error: unknown) => ({ id, form, request, error }),
  );
  const run: Run = {
    id,
    at,
    unit,
    command,
    asUserId,
    rehearsed: rehearse,
    verdict: verdictOf(exchange),
    params: keptParams(params),
    fileNames: fileNamesIn(request),
    call: 'outcome' in exchange ? exchange.outcome.written?.call : undefined,
  };
  useHistory.setState(({ runs }) => ({ runs: [run, ...runs].slice(0, KEPT_RUNS) }));
  useExchanges.setState(({ kept }) => ({
    kept: withinBudget([exchange, ...kept].slice(0, KEPT_RUNS)),
    chosenId: undefined,
    cancel: undefined,
  }));
  void invalidateAfterCall(rehearse);
  return exchange;
}

export function clearHistory(): void {
  useHistory.setState({ runs: [] });
  useExchanges.setState({ kept: [] });
}

/** The call of a command that is on show, with its answer while that is still in memory. All SQL counts as one command. */
export function useShownExchange(address: Address): { run?: Run; exchange?: Exchange } {
  const chosenId = useExchanges((state) => state.chosenId);
  const run = useHistory(({ runs }) => {
    const own = runs.filter((run) => (address.unit === '' ? run.unit === '' : keyOf(run) === keyOf(address)));
    return own.find(({ id }) => id === chosenId) ?? own[0];
  });
  const exchange = useExchanges(({ kept }) => kept.find(({ id }) => id === run?.id));
  return { run, exchange };
}
