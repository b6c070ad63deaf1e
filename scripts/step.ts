import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';

/** Runs a command line in the terminal, and tells whether it succeeded. */
export function succeeds(command: string): boolean {
  return spawnSync(command, { shell: true, stdio: 'inherit' }).status === 0;
}

/** What a command line prints, or nothing if it cannot run. */
export function outputOf(command: string): string {
  return spawnSync(command, { shell: true, encoding: 'utf8', timeout: 60_000 }).stdout ?? '';
}

/** The script's own arguments, to hand on to another command. */
export function givenArguments(): string {
  return process.argv
    .slice(2)
    .map((argument) => JSON.stringify(argument))
    .join(' ');
}

/** Says what it is about to do, and ends the script if that fails. */
export function step(title: string, command: string): void {
  console.error(`\n${title}: ${command}`);
  if (!succeeds(command)) process.exit(1);
}

/** Runs commands, by their titles, at the same time. When all have ended, it names those that failed and ends the script. */
export async function stepsTogether(commands: Record<string, string>): Promise<void> {
  const ends = Object.entries(commands).map(async ([title, command]) => {
    console.error(`\n${title}: ${command}`);
    const [code] = await once(spawn(command, { shell: true, stdio: 'inherit' }), 'close');
    return code === 0 ? [] : [title];
  });
  const failed = (await Promise.all(ends)).flat();
  if (failed.length === 0) return;
  console.error(`\nFailed: ${failed.join(', ')}.`);
  process.exit(1);
}
