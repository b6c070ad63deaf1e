import { buildIfStale } from './freshBuild.ts';
import { provideMysql } from './mysqlServer.ts';
import { givenArguments, step } from './step.ts';

process.env.TOOLROOM_MYSQLD = await provideMysql('these tests');
buildIfStale();
step('Tests on MySQL 8.4', `npx vitest run ${givenArguments()}`);
