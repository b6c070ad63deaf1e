import { dirname } from 'node:path/posix';

/** Each line may import only the lines below it. A folder belongs to the longest entry that it starts with. */
const LAYERS: Readonly<Record<string, readonly (readonly string[])[]>> = {
  shared: [['api', 'transport', 'savedCalls'], [''], ['util']],
  electron: [
    ['desktop', 'cli'],
    ['mcp', 'server', 'host'],
    ['http', 'client', 'ssh'],
    ['core/api'],
    ['core'],
    ['core/store'],
    ['core/schema', 'core/locks', 'core/privateServer'],
    ['core/database'],
    ['base'],
  ],
  renderer: [['', 'app'], ['features'], ['model'], ['platform', 'ui']],
};

export type Import = { from: string; to: string };

function isWithin(path: string, folder: string): boolean {
  return folder === '' || `${path}/`.startsWith(`${folder}/`);
}

function lineOf(file: string): number {
  const [root = '', ...rest] = file.split('/');
  const entries = (LAYERS[root] ?? []).flatMap((folders, line) => folders.map((folder) => ({ folder, line })));
  const matches = entries.filter(({ folder }) => isWithin(rest.join('/'), folder));
  return matches.sort((a, b) => b.folder.length - a.folder.length)[0]?.line ?? -1;
}

function isUpward({ from, to }: Import): boolean {
  return from.split('/')[0] === to.split('/')[0] && lineOf(to) < lineOf(from);
}

/** Finds the cycles among the groups that `groupOf` puts files in, each as the imports that close it. */
function cyclesOf(imports: readonly Import[], groupOf: (file: string) => string): Import[][] {
  const edges = new Map<string, Map<string, Import>>();
  for (const entry of imports) {
    const [from, to] = [groupOf(entry.from), groupOf(entry.to)];
    if (from !== to) edges.set(from, (edges.get(from) ?? new Map()).set(to, entry));
  }
  const cycles: Import[][] = [];
  const done = new Set<string>();
  const visit = (group: string, path: readonly Import[]): void => {
    const start = path.findIndex(({ from }) => groupOf(from) === group);
    if (start >= 0) cycles.push(path.slice(start));
    if (start >= 0 || done.has(group)) return;
    for (const [next, entry] of edges.get(group) ?? []) visit(next, [...path, entry]);
    done.add(group);
  };
  for (const group of edges.keys()) visit(group, []);
  return cycles;
}

/** Upward imports, and cycles among folders: each taken alone, and each taken with the folders inside it. */
export function layerProblems(imports: readonly Import[]): string[] {
  const describe = ({ from, to }: Import): string => `${from} imports ${to}`;
  const downward = imports.filter((entry) => !isUpward(entry));
  const cycles = [2, 3, 4, Infinity].flatMap((depth) =>
    cyclesOf(downward, (file) => dirname(file).split('/').slice(0, depth).join('/')),
  );
  return [
    ...imports.filter(isUpward).map((entry) => `Upward import: ${describe(entry)}`),
    ...new Set(cycles.map((cycle) => `Folder cycle:\n  ${cycle.map(describe).join('\n  ')}`)),
  ];
}
