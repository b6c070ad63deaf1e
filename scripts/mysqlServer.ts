import { join } from 'node:path';
import { dataPath } from '../electron/base/paths.ts';
import { outputOf } from './step.ts';
import { fromCondaForge, provide } from './systemPackages.ts';

// Taken at once, before the benchmark moves to a scratch data folder.
const folder = dataPath('tools/mysql-8.4');

/** The path of MySQL 8.4's `mysqld`, which is installed if it is missing. Without it the process ends. */
export async function provideMysql(neededBy: string): Promise<string> {
  const candidates = [process.env.TOOLROOM_MYSQLD ?? 'mysqld', join(folder, 'bin/mysqld')];
  const find = (): string | undefined => candidates.find((path) => /Ver 8\.4\./.test(outputOf(`"${path}" --version`)));
  const mysql = {
    name: 'MySQL 8.4',
    isPresent: async () => find() !== undefined,
    commands: fromCondaForge(folder, 'mysql-server=8.4'),
  };
  return ((await provide(mysql, neededBy)) && find()) || process.exit(1);
}
