import type { MemoryRow } from './agentCalls.ts';
import { type FeatureRow, SCALES } from './features.ts';
import type { Comparison, Figure } from './measure.ts';
import type { RoundTrips } from './roundTrips.ts';
import type { SshRow } from './ssh.ts';

export type Report = {
  seed: number;
  machine: Record<string, string>;
  peers: Comparison[];
  responsiveness: { work: string; figure: Figure }[];
  stalls: { work: string; figure: Figure }[];
  history: { work: string; figure: Figure }[];
  features: FeatureRow[];
  roundTrips: RoundTrips[];
  ssh: SshRow[];
  memory: MemoryRow[];
};

function table(head: readonly string[], rows: readonly (readonly unknown[])[]): string[] {
  return rows.length === 0
    ? []
    : [[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')];
}

function withSpread({ median, low, high, runs }: Figure, unit: string): string {
  return runs === 1 ? `${median} ${unit}` : `${median} ${unit} (${low}–${high})`;
}

export function toMarkdown({
  seed,
  machine,
  peers,
  responsiveness,
  stalls,
  history,
  features,
  roundTrips,
  ssh,
  memory,
}: Report): string {
  const goalOf = ({ goal, ratio }: Comparison): string =>
    goal === null ? '' : `≤ ${goal}×: ${ratio <= goal ? 'met' : 'missed'}`;
  return [
    `Seed ${seed}. ${Object.entries(machine)
      .map(([name, value]) => `${name}: ${value}`)
      .join('; ')}.`,
    ...table(
      ['Work', 'Toolroom', 'Peer', 'Ratio', 'Goal', 'Floor'],
      peers.map((row) => [
        row.work,
        withSpread(row.toolroom, row.unit),
        `${row.peerName} ${withSpread(row.peer, row.unit)}`,
        `${row.ratio}×`,
        goalOf(row),
        row.floor === undefined ? '' : `${row.floor}×`,
      ]),
    ),
    ...table(
      ['In the window', 'Time'],
      responsiveness.map(({ work, figure }) => [work, withSpread(figure, 'ms')]),
    ),
    ...table(
      ['In the process that holds the engine', 'Longest stall'],
      stalls.map(({ work, figure }) => [work, withSpread(figure, 'ms')]),
    ),
    ...table(
      ['With 200,000 products and a full record', 'Time'],
      history.map(({ work, figure }) => [work, withSpread(figure, 'ms')]),
    ),
    ...table(
      ['Feature', 'Door', ...SCALES.map((scale) => `×${scale}, ms`)],
      features.map(({ feature, door, figures }) => [feature, door, ...figures.map(({ median }) => median)]),
    ),
    ...table(
      ['Over SSH, with 50 ms of latency', 'Figure'],
      ssh.map(({ work, unit, figure }) => [work, withSpread(figure, unit)]),
    ),
    ...table(
      ['With a far database', 'Size', 'Round trips'],
      roundTrips.map((row) => [row.work, `×${row.scale}`, row.roundTrips]),
    ),
    ...table(
      ['`toolroom mcp`', 'MiB', 'Connections'],
      memory.map((row) => [row.when, row.mebibytes, row.connections]),
    ),
  ].join('\n\n');
}
