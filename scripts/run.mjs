// Runs one TypeScript script on a fresh clone, where Node 20 can neither run TypeScript nor find a library yet.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { isAbsolute, parse, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

/** @param {string} file */
function readJson(file) {
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** @returns {string[]} the libraries that are absent, or not at their locked version */
function missingLibraries() {
  const { packages } = readJson('package-lock.json');
  return Object.keys({ ...packages[''].dependencies, ...packages[''].devDependencies }).filter((name) => {
    const manifest = `node_modules/${name}/package.json`;
    return !existsSync(manifest) || readJson(manifest).version !== packages[`node_modules/${name}`].version;
  });
}

const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
if (major === 20 ? minor < 19 : major * 1000 + minor < 22012) {
  console.error(`Toolroom needs Node 20.19, or 22.12 or later, and this is ${process.version}. Install a newer one.`);
  process.exit(1);
}

const missing = missingLibraries();
if (missing.length > 0) {
  if (process.env.npm_config_global === 'true' && process.env.npm_config_install_links !== 'true') {
    // npm would report success, and leave a link to a clone that it then deletes.
    console.error('To install Toolroom globally from a git URL, add --install-links.');
    process.exit(1);
  }
  const install = 'npm ci --include=dev --ignore-scripts';
  // A global install from a git URL hands its own `--global` down to this one.
  const options = '--global=false --no-audit --no-fund --loglevel=error';
  console.error(`Installing npm packages (${missing.length} missing, such as ${missing[0]}): ${install}`);
  if (spawnSync(`${install} ${options}`, { shell: true, stdio: ['ignore', 2, 2] }).status !== 0) {
    console.error(`The packages could not be installed. Fix the cause above, then run: ${install}`);
    process.exit(1);
  }
}

const [script = ''] = process.argv.splice(2, 1);
const { build } = await import('rolldown');
const file = resolve('.cache', `${parse(script).dir}-${parse(script).name}.js`);
await build({
  input: script,
  platform: 'node',
  // Libraries are left in node_modules, but for the compiler's own helpers, which are not there.
  external: (id) => id !== script && !/^\.|@oxc-project/.test(id) && !isAbsolute(id),
  transform: { target: 'node20' },
  output: { file, codeSplitting: false },
});
await import(pathToFileURL(file).href);
