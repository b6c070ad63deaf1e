import { execFile } from 'node:child_process';
import { shippedPath } from '../base/paths.ts';

export const CLI = shippedPath('dist/cli.js');

/** Runs the built `toolroom` as a terminal would. */
export function runCli(args: string[], options: { env?: Record<string, string>; cwd?: string } = {}) {
  return new Promise<{ code: number; stdout: string; stderr: string }>((resolve) => {
    const settings = { cwd: options.cwd, env: { ...process.env, ...options.env }, maxBuffer: 1 << 28 };
    execFile(process.execPath, [CLI, ...args], settings, (error, stdout, stderr) =>
      resolve({ code: error ? Number(error.code ?? -1) : 0, stdout, stderr }),
    );
  });
}
