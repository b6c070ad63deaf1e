import { useEffect, useMemo, useState } from 'react';
import type { AnswerTable } from '../../../../shared/call/outcome.ts';
import type { Delimiter } from '../../../platform/csv.ts';
import { notifyError } from '../../../platform/notify.tsx';
import type { Arrangement } from './arrange.ts';
import { t } from './messages.ts';
import type { Arranged, Question } from './worker.ts';

const TYPING_PAUSE_MS = 120;

/** Whatever needs every row runs in a worker, which is started by the first such need. */
class Arranger {
  readonly #table: AnswerTable;
  #worker: Worker | undefined;

  constructor(table: AnswerTable) {
    this.#table = table;
  }

  ask(arrangement: Arrangement, format?: Question['format']): Promise<Arranged> {
    const question: Question = { table: this.#worker ? undefined : this.#table, arrangement, format };
    this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
    const worker = this.#worker;
    const { port1, port2 } = new MessageChannel();
    return new Promise((resolve, reject) => {
      port1.onmessage = ({ data }: MessageEvent<Arranged>) => {
        port1.close();
        resolve(data);
      };
      worker.onerror = () => {
        this.stop();
        reject(new Error(t('cannotArrange')));
      };
      worker.postMessage(question, [port2]);
    });
  }

  stop(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}

type Result = {
  arranged?: Arranged;
  isBusy: boolean;
  toCsv: (delimiter: Delimiter) => Promise<string>;
  toXlsx: () => Promise<Uint8Array | undefined>;
};

/** `arranged` is absent while the rows stand in their own order. `arrangement` must keep its identity between renders. */
export function useArrangement(table: AnswerTable, arrangement: Arrangement): Result {
  const arranger = useMemo(() => new Arranger(table), [table]);
  const [done, setDone] = useState<{ asked: Arrangement; arranged?: Arranged }>();
  const isPlain = arrangement.filter.trim() === '' && !arrangement.sort;
  useEffect(() => () => arranger.stop(), [arranger]);
  useEffect(() => {
    if (isPlain) return setDone(undefined);
    let isWanted = true;
    const timer = setTimeout(async () => {
      const arranged = await arranger.ask(arrangement).catch((error: unknown) => void notifyError(error));
      if (isWanted) setDone({ asked: arrangement, arranged });
    }, TYPING_PAUSE_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [arranger, arrangement, isPlain]);
  return {
    arranged: isPlain ? undefined : done?.arranged,
    isBusy: !isPlain && done?.asked !== arrangement,
    toCsv: async (delimiter) => (await arranger.ask(arrangement, delimiter)).csv,
    toXlsx: async () => (await arranger.ask(arrangement, 'xlsx')).xlsx,
  };
}
