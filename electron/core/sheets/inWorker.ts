import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import { say } from '../../../shared/sheets/wordings.ts';
import { limits, MIB } from '../../../shared/util/limits.ts';
import { Refusal, type Reply, unwrap } from '../../../shared/util/refusal.ts';
import { shippedPath } from '../../base/paths.ts';
import type { sheetJobs } from './worker/readSheet.ts';

type Jobs = typeof sheetJobs;

const inTurn = pLimit(2);

/** Reads a file in a thread of its own, which ends with the job, at a limit or when the caller gives up. */
export async function inWorker<Job extends keyof Jobs>(
  job: Job,
  source: Parameters<Jobs[Job]>[0],
  signal?: AbortSignal,
): Promise<Awaited<ReturnType<Jobs[Job]>>> {
  if (source.content.length > limits.sheetBytes) throw new Refusal('too_large', say.tooLarge);
  const reply = await inTurn(async (): Promise<Reply> => {
    // Its own stdout, because MCP's holds only the protocol.
    const worker = new Worker(shippedPath('dist/sheets-worker.js'), {
      workerData: { job, source },
      ...{ stdout: true, stderr: true, env: {}, execArgv: [] },
      resourceLimits: { maxOldGenerationSizeMb: limits.sheetMemoryBytes / MIB, maxYoungGenerationSizeMb: 12 },
    });
    const deadline = AbortSignal.timeout(limits.sheetMs);
    try {
      const [message] = await once(worker, 'message', { signal: AbortSignal.any([deadline, signal ?? deadline]) });
      return message;
    } catch (error) {
      if (signal?.aborted) throw new Refusal('cancelled', say.cancelled);
      const isSpent = deadline.aborted || (error as NodeJS.ErrnoException).code === 'ERR_WORKER_OUT_OF_MEMORY';
      throw isSpent ? new Refusal('too_large', say.tooHard) : error;
    } finally {
      await worker.terminate();
    }
  });
  return unwrap(reply) as Awaited<ReturnType<Jobs[Job]>>;
}
