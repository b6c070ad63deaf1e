import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path/posix';
import { parseSync } from 'oxc-parser';
import { type Import, layerProblems } from './layers.ts';

function importsOf(from: string): Import[] {
  const source = readFileSync(from, 'utf8');
  const { staticImports, staticExports, dynamicImports } = parseSync(from, source).module;
  return [
    ...staticImports.map(({ moduleRequest }) => moduleRequest.value),
    ...staticExports.flatMap(({ entries }) => entries.map(({ moduleRequest }) => moduleRequest?.value ?? '')),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ].flatMap((path) => (path.startsWith('.') ? { from, to: join(dirname(from), path) } : []));
}

const sources = ['shared', 'electron', 'renderer']
  .flatMap((root) => readdirSync(root, { recursive: true, encoding: 'utf8' }).map((name) => `${root}/${name}`))
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => /\.tsx?$/.test(file) && !/\.test\.ts$|^electron\/testing\//.test(file));
const problems = layerProblems(sources.flatMap(importsOf));
if (problems.length > 0) {
  console.error(`${problems.join('\n')}\nMove the shared part down. docs/architecture.md has the layers.`);
  process.exit(1);
}
