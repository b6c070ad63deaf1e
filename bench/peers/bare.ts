import { resolve } from 'node:path';
import { build } from 'rolldown';
import type { TestStore } from '../../electron/testing/testStore.ts';
import { bundlesOf } from '../../rolldown.config.ts';
import type { Launch } from '../processes.ts';

/** Bundled and started as Toolroom's own programs are, so that it is a floor for their start too. */
export async function buildBare(): Promise<void> {
  for (const bundle of bundlesOf({ bare: 'bench/peers/bareServer.ts' }, '.cache/bare')) await build(bundle);
}

/** Given a call, it makes just that one and serves nothing. */
export function bareOn({ folder, address }: TestStore, call?: object): Launch {
  const args = [resolve('.cache/bare/bare.js'), folder, JSON.stringify(address)];
  // Its compiled code is kept apart from Toolroom's.
  const env = { TOOLROOM_HOME: resolve('.cache/bare/home') };
  return { command: process.execPath, args: call ? [...args, JSON.stringify(call)] : args, env };
}
