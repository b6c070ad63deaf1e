import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const IS_QUICK = process.argv.includes('--quick');

/** A number of rows, or a fiftieth of it in a quick run. */
export function sized(rows: number): number {
  return IS_QUICK ? rows / 50 : rows;
}

export function counted(rows: number): string {
  return rows.toLocaleString('en');
}

/** The median, with the first and third quartiles as its spread. */
export type Figure = { median: number; low: number; high: number; runs: number };

function figureOf(samples: readonly number[]): Figure {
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
  const [first, end] = IS_QUICK ? [0, 1] : [-warmUps, rounds];
  for (let round = first; round < end; round++) {
    for (const [at, side] of sides.entries()) {
      const sample = await side();
      if (round >= 0) samples[at]?.push(sample);
    }
  }
  return samples;
}

/** In MiB, as Linux reports it. NaN elsewhere. */
export function peakMemoryOf(pid: number | undefined): number {
  if (process.platform !== 'linux') return Number.NaN;
  return Number(/VmHWM:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

/** A figure for work that was not done is worse than none. */
export function ensure(isRight: boolean, what: unknown): asserts isRight {
  if (!isRight) throw new Error(`The benchmark got a wrong result: ${String(what).slice(0, 500)}`);
}

export type Row = {
  work: string;
  unit: 'ms' | 'MiB' | 'characters' | 'round trips';
  toolroom: Figure;
  peer?: { name: string; figure: Figure };
};
export type Comparison = Required<Row>;

export function alone(work: string, samples: readonly number[], unit: Row['unit'] = 'ms'): Row {
  return { work, unit, toolroom: figureOf(samples) };
}

export function compare(
  work: string,
  peerName: string,
  [ours = [], theirs = []]: readonly number[][],
  unit: Row['unit'] = 'ms',
): Comparison {
  return { ...alone(work, ours, unit), peer: { name: peerName, figure: figureOf(theirs) } };
}
