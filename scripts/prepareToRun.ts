import { buildIfStale } from './freshBuild.ts';
import { database, provide } from './systemPackages.ts';

if (!(await provide(database, 'this script'))) process.exit(1);
buildIfStale();
