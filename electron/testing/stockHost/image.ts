import { execFileSync } from 'node:child_process';
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { shippedPath } from '../../base/paths.ts';
import { scratchFolder } from '../testStore.ts';

/**
 * A folder to run `docker compose` in. The Dockerfile's first stage needs npm's registry, so its result is packed here and
 * copied in. The last stage and compose.yaml are as they ship.
 */
export async function packForDocker() {
  const [project, folder] = [await scratchFolder('project'), await scratchFolder('image')];
  // Without its scripts, or packing would build `dist` again.
  const { scripts: _scripts, ...manifest } = JSON.parse(await readFile(shippedPath('package.json'), 'utf8'));
  await writeFile(join(project, 'package.json'), JSON.stringify(manifest));
  for (const path of ['dist', 'demo', 'docs', 'electron'])
    await cp(shippedPath(path), join(project, path), { recursive: true });
  execFileSync('sh', ['-c', `npm pack --silent && tar -xzf toolroom-*.tgz -C "$0"`, folder], { cwd: project });
  const locked: Record<string, { dev?: boolean }> = JSON.parse(
    await readFile(shippedPath('package-lock.json'), 'utf8'),
  ).packages;
  for (const [path, { dev }] of Object.entries(locked)) {
    if (path && !dev) await cp(shippedPath(path), join(folder, 'package', path), { recursive: true });
  }
  const dockerfile = await readFile(shippedPath('Dockerfile'), 'utf8');
  const lastStage = dockerfile.slice(dockerfile.lastIndexOf('\nFROM '));
  await writeFile(join(folder, 'Dockerfile'), `FROM scratch AS build\nCOPY package /app/package\n${lastStage}`);
  await cp(shippedPath('compose.yaml'), join(folder, 'compose.yaml'));
  return folder;
}
