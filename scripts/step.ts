import { spawnSync } from 'node:child_process';

/** Runs a command line in the terminal, and tells whether it succeeded. */
export function succeeds(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

/** Says what it is about to do, and ends the script if that fails. */
export function step(title: string, command: string): void {
  console.error(`\n${title}: ${command}`);
  if (!succeeds(command)) process.exit(1);
}
