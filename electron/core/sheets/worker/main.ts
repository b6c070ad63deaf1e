import { parentPort, workerData } from 'node:worker_threads';
import { say } from '../../../../shared/sheets/wordings.ts';
import { messageOf, Refusal, type Reply } from '../../../../shared/util/refusal.ts';
import { sheetJobs } from './readSheet.ts';

const { job, source } = workerData as { job: keyof typeof sheetJobs; source: never };

const reply: Reply = await sheetJobs[job](source).then(
  (value) => ({ ok: true, value }),
  (error: unknown) => {
    const refusal =
      error instanceof Refusal ? error : new Refusal('invalid', say.damaged(messageOf(error).slice(0, 200)));
    return { ok: false, error: refusal.toJSON() };
  },
);
parentPort?.postMessage(reply);
