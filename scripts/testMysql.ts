import { join } from 'node:path';
import { dataPath } from '../electron/base/paths.ts';
import { buildIfStale } from './freshBuild.ts';
import { givenArguments, outputOf, step } from './step.ts';
import { fromCondaForge, provide } from './systemPackages.ts';

const folder = dataPath('tools/mysql-8.4');
const candidates = [process.env.TOOLROOM_MYSQLD ?? 'mysqld', join(folder, 'bin/mysqld')];
const findMysql = (): string | undefined =>
  candidates.find((path) => /Ver 8\.4\./.test(outputOf(`"${path}" --version`)));
const mysql = {
  name: 'MySQL 8.4',
  isPresent: async () => findMysql() !== undefined,
  commands: fromCondaForge(folder, 'mysql-server=8.4'),
};
if (!(await provide(mysql, 'these tests'))) process.exit(1);

process.env.TOOLROOM_MYSQLD = findMysql();
buildIfStale();
step('Tests on MySQL 8.4', `npx vitest run ${givenArguments()}`);
