import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { dataPath, shippedPath } from '../../base/paths.ts';
import { sha256 } from '../../base/sha256.ts';
import { bootMachine, ROOT_PASSWORD } from './machine.ts';

const BUILDER = shippedPath('electron/testing/stockHost/buildDisk.sh');

const FIRST_START = `
docker import /images/node.tar node:22-slim
docker import /images/mysql.tar stand-in/mysql
docker import /images/web.tar stand-in/web
rm -r /images`;

/** Where this computer's apt gets Debian from. */
function debianMirror() {
  const fields = ['Label: Debian', 'Identifier: Packages', 'Component: main'];
  const found = execFileSync('apt-get', ['indextargets', '--format', '$(REPO_URI)', ...fields], { encoding: 'utf8' });
  const [mirror] = found.split('\n');
  if (!mirror)
    throw new Error("The host is made of Debian's packages, and apt knows none. On Debian, run: apt-get update");
  return mirror;
}

/** The folder of the host's disk and kernel. They are made once for each recipe, from these conda-forge folders. */
export async function provideDisk(nodeFolder: string, mysqlFolder: string) {
  const recipe = sha256(`${await readFile(BUILDER)}${FIRST_START}${ROOT_PASSWORD}`).slice(0, 12);
  const folder = dataPath('tools/stock-host', recipe);
  if (existsSync(join(folder, 'ready'))) return folder;
  console.error(`\nMaking the host's disk in ${folder}. Later runs use it again.`);
  await rm(dirname(folder), { recursive: true, force: true });
  await mkdir(folder, { recursive: true });
  const build = ['bash', BUILDER, folder, debianMirror(), nodeFolder, mysqlFolder, ROOT_PASSWORD];
  execFileSync(process.getuid?.() === 0 ? 'env' : 'sudo', build, { stdio: 'inherit' });
  const machine = await bootMachine(folder, { keepsChanges: true });
  await machine.run(FIRST_START).finally(machine.stop);
  await writeFile(join(folder, 'ready'), '');
  return folder;
}
