import type { Figure, Row } from './measure.ts';

function amount(value: number, unit: Row['unit']): string {
  return unit === 'ms' && value >= 1000 ? `${value / 1000} s` : `${value.toLocaleString('en')} ${unit}`;
}

function median({ median }: Figure, unit: Row['unit']): string {
  return amount(median, unit);
}

function withSpread(figure: Figure, unit: Row['unit']): string {
  return figure.runs === 1 ? median(figure, unit) : `${median(figure, unit)} (${figure.low}–${figure.high})`;
}

function times(ratio: number): string {
  return `${Number(ratio.toFixed(ratio < 100 ? 2 : 0))}×`;
}

function cellsOf({ work, unit, toolroom, peer }: Row, show: typeof median): string[] {
  const against = peer && [`${peer.name}: ${show(peer.figure, unit)}`, times(toolroom.median / peer.figure.median)];
  return [work, show(toolroom, unit), ...(against ?? ['', ''])];
}

/** A row with its quartiles, for whoever watches the run. */
export function toLine(row: Row): string {
  return cellsOf(row, withSpread).filter(Boolean).join(' | ');
}

/** The table of docs/performance.md. */
export function toMarkdown(rows: readonly Row[]): string {
  const head = ['Work', 'Toolroom', 'Compared with', 'Ratio'];
  return [head, head.map(() => '---'), ...rows.map((row) => cellsOf(row, median))]
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
