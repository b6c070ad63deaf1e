import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

/** The median, with the first and third quartiles as its spread. */
export type Figure = { median: number; low: number; high: number; runs: number };

export function figureOf(samples: readonly number[]): Figure {
  const sorted = samples.toSorted((a, b) => a - b);
  const at = (share: number): number => {
    const place = (sorted.length - 1) * share;
    return Number((((sorted[Math.floor(place)] ?? 0) + (sorted[Math.ceil(place)] ?? 0)) / 2).toPrecision(3));
  };
  return { median: at(0.5), low: at(0.25), high: at(0.75), runs: sorted.length };
}

export async function timed(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function timedAfter(pauseMs: number, work: () => Promise<unknown>): Promise<number> {
  await sleep(pauseMs);
  return timed(work);
}

/** Samples each side in turn, round after round, so that a slow moment of the machine falls on all of them. */
export async function inTurn<Sample>(
  rounds: number,
  warmUps: number,
  sides: readonly (() => Promise<Sample>)[],
): Promise<Sample[][]> {
  const samples = sides.map((): Sample[] => []);
  for (let round = -warmUps; round < rounds; round++) {
    for (const [at, side] of sides.entries()) {
      const sample = await side();
      if (round >= 0) samples[at]?.push(sample);
    }
  }
  return samples;
}

/** A process's memory in MiB, as Linux reports it: `VmHWM` is the peak and `VmRSS` the present. NaN elsewhere. */
export function memoryOf(pid: number | undefined, kind: 'VmHWM' | 'VmRSS'): number {
  if (process.platform !== 'linux') return Number.NaN;
  return Number(new RegExp(`${kind}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** A figure for work that was not done is worse than none. */
export function ensure(isRight: boolean, what: unknown): asserts isRight {
  if (!isRight) throw new Error(`The benchmark got a wrong result: ${String(what).slice(0, 500)}`);
}

export type Comparison = {
  work: string;
  unit: 'ms' | 'MiB' | 'calls' | 'characters';
  toolroom: Figure;
  peerName: string;
  peer: Figure;
  ratio: number;
  goal: number | null;
  /** The same ratio for a program that does only what the work cannot do without. */
  floor: number | undefined;
};

export function compare(
  work: string,
  peerName: string,
  goal: number | null,
  [ours = [], theirs = [], least]: readonly number[][],
  unit: Comparison['unit'] = 'ms',
): Comparison {
  const [toolroom, peer] = [figureOf(ours), figureOf(theirs)];
  const ratioOf = ({ median }: Figure): number => Number((median / peer.median).toFixed(2));
  return {
    work,
    unit,
    toolroom,
    peerName,
    peer,
    ratio: ratioOf(toolroom),
    goal,
    floor: least && ratioOf(figureOf(least)),
  };
}
