// Drives the makers' own agent clients against a scripted model, where nothing but loopback can be reached.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import which from 'which';
import { dataPath } from '../electron/base/paths.ts';
import { givenArguments, step, succeeds } from './step.ts';
import { database, provide } from './systemPackages.ts';

const VERSIONS = { '@openai/codex': '0.177.4', '@google/gemini-cli': '0.72.0', 'opencode-ai': '1.19.5' };

const folder = dataPath('tools/agent-clients');

function versionOf(name: string): string | undefined {
  const manifest = join(folder, 'node_modules', name, 'package.json');
  return existsSync(manifest) ? JSON.parse(readFileSync(manifest, 'utf8')).version : undefined;
}

const packages = Object.entries(VERSIONS).map((entry) => entry.join('@'));
const clients = {
  name: 'Codex, Gemini CLI and OpenCode',
  isPresent: async () => Object.entries(VERSIONS).every(([name, version]) => versionOf(name) === version),
  commands: {
    // Only OpenCode's script is run, which picks its binary for this processor.
    npm: `npm install --prefix "${folder}" --save-exact --ignore-scripts --no-audit --no-fund ${packages.join(' ')} && npm rebuild --prefix "${folder}" opencode-ai`,
  },
};
const ip = {
  name: 'iproute2',
  isPresent: async () => which.sync('ip', { nothrow: true }) !== null,
  commands: { 'apt-get': 'apt-get update -q && apt-get install -qy iproute2', dnf: 'dnf install -y iproute' },
};

if (process.platform !== 'linux' || !succeeds('unshare --map-root-user --net true')) {
  console.error('These tests keep the clients off the network, so they need Linux with user namespaces allowed.');
  process.exit(1);
}
for (const program of [database, ip, clients]) if (!(await provide(program, 'these tests'))) process.exit(1);

process.env.TOOLROOM_TEST_CLIENTS = join(folder, 'node_modules/.bin');
step(
  'Tests with real clients',
  `unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh npx vitest run --config e2e/agentClients/vitest.config.ts ${givenArguments()}`,
);
