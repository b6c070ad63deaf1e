import { readFile } from 'node:fs/promises';
import { shippedPath } from '../electron/base/paths.ts';
import type { ValuesOf } from '../shared/registry/tables.ts';
import { manifestNameOf } from '../shared/units/manifest.ts';

export type ShippedNode = { name: string; descr: string; unit?: string; commands?: number; children?: ShippedNode[] };

export type ShippedTool = {
  unit: string;
  name: string;
  descr: string;
  commands: { name: string; descr: string; params: ValuesOf<'fields'>[] }[];
};

async function readShipped<T>(...path: string[]): Promise<T> {
  return JSON.parse(await readFile(shippedPath('demo', ...path), 'utf8'));
}

function unitsOf(nodes: readonly ShippedNode[]): string[] {
  return nodes.flatMap((node) => node.unit ?? unitsOf(node.children ?? []));
}

/** The reference tools' registry, which is kept in the layout of an archive. */
export async function readShippedTools(): Promise<{ tree: ShippedNode[]; tools: ShippedTool[] }> {
  const { tree } = await readShipped<{ tree: ShippedNode[] }>('index.json');
  const tools = await Promise.all(unitsOf(tree).map((unit) => readShipped<ShippedTool>('tools', manifestNameOf(unit))));
  return { tree, tools };
}
