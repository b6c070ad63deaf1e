import type { HostProblem } from '../../../shared/api/session.ts';
import { joinWordings } from '../../../shared/util/refusal.ts';
import { COMFORTABLE_LIMIT, CONNECTIONS_PER_CALL } from '../database/connectionLimit.ts';
import { type Login, type Privilege, testLogin } from '../database/privileges.ts';
import { findLostTables, readRemadeTables } from '../store/lostTables.ts';
import { migrations } from '../store/migrations/index.ts';
import type { Store } from '../store/store.ts';
import { say } from './wordings.ts';

/** Leaves the shop its half with a few calls at once. */
const ADVISED_LIMIT = 30;

/** Privileges by what fails without them. */
const NEEDS = [
  { privileges: ['INSERT', 'UPDATE', 'DELETE', 'LOCK TABLES'], loss: say.nothingSaved, level: 'error' },
  { privileges: ['CREATE TEMPORARY TABLES'], loss: say.noRehearsals, level: 'error' },
  { privileges: ['TRIGGER'], loss: say.triggersUnseen, level: 'warning' },
  { privileges: ['CREATE', 'ALTER', 'DROP'], loss: say.noUpdates, level: 'warning' },
] as const;

function quotedName(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

function accountOf({ account }: Login): string {
  const at = account.lastIndexOf('@');
  return `${quotedName(account.slice(0, at))}@${quotedName(account.slice(at + 1))}`;
}

function privilegeProblems(login: Login): HostProblem[] {
  const isMissing = (privilege: Privilege): boolean => login.missing.includes(privilege);
  const unmet = NEEDS.filter(({ privileges }) => privileges.some(isMissing));
  if (unmet.length === 0) return [];
  const losses = unmet.map(({ privileges, loss }) => loss(privileges.filter(isMissing).join(', ')));
  // A server applies only one of the grants whose database matches, so this one must be enough by itself.
  const all = ['SELECT', ...NEEDS.flatMap(({ privileges }) => privileges)];
  return [
    {
      code: 'privileges',
      level: unmet.some(({ level }) => level === 'error') ? 'error' : 'warning',
      message: joinWordings([say.lacksPrivileges(login.missing.join(', ')), ...losses], ' '),
      statement: `GRANT ${all.join(', ')} ON ${quotedName(login.database)}.* TO ${accountOf(login)};`,
    },
  ];
}

function limitProblems(login: Login, allowed: number): HostProblem[] {
  if (allowed >= COMFORTABLE_LIMIT) return [];
  const isEnough = allowed >= CONNECTIONS_PER_CALL;
  return [
    {
      code: 'connectionLimit',
      level: isEnough ? 'warning' : 'error',
      message: (isEnough ? say.fewConnections : say.tooFewConnections)(allowed, CONNECTIONS_PER_CALL),
      statement: `ALTER USER ${accountOf(login)} WITH MAX_USER_CONNECTIONS ${ADVISED_LIMIT};`,
    },
  ];
}

async function tableProblems({ db, hasState }: Store): Promise<HostProblem[]> {
  const named = (tables: readonly string[]): string => tables.map((table) => `${db.nick}_${table}`).join(', ');
  const lost = await findLostTables(db, migrations);
  if (!hasState) {
    const message = lost.length > 0 && lost.length < 4 ? say.lacksTables(named(lost)) : say.tablesNotReady;
    return [{ code: 'ownTables', level: 'error', message }];
  }
  if (lost.length > 0) return [{ code: 'ownTables', level: 'error', message: say.tablesGone(named(lost)) }];
  const { tables, hasPaused } = await readRemadeTables(db);
  const message = joinWordings([say.tablesRemade(named(tables)), ...(hasPaused ? [say.guardsLost] : [])], ' ');
  return tables.length > 0 ? [{ code: 'remadeTables', level: 'warning', message }] : [];
}

/** What Toolroom needs of the database's host and does not have, the worst first. */
export async function findHostProblems(store: Store): Promise<HostProblem[]> {
  await store.db.readLimit();
  const login = await testLogin(store.db);
  const problems: HostProblem[] = [
    ...(login.isReadOnly ? [{ code: 'readOnly', level: 'error', message: say.readOnly } as const] : []),
    ...(await tableProblems(store)),
    ...privilegeProblems(login),
    ...limitProblems(login, store.db.limit.allowed),
  ];
  return problems.toSorted((a, b) => a.level.localeCompare(b.level));
}
