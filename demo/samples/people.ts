import { createHash } from 'node:crypto';
import { type Queryable, sql } from '../../electron/core/database/sql.ts';
import { hasColumn, readSchema } from '../../electron/core/schema/schema.ts';
import { MEMORY_OPERATIONS } from '../../electron/core/store/init.ts';
import { OWNER_ID } from '../../shared/access/rights.ts';
import { addRows, addTree } from './addRows.ts';

const ADMINISTRATORS_ID = 1;
const AGENT = [
  'AGENT_TOOL_LIST',
  'AGENT_TOOL_RUN',
  ...Object.keys(MEMORY_OPERATIONS).filter((name) => name.startsWith('AGENT_')),
];
/** The factory password, which no server accepts. */
const PASSWORD_HASH = createHash('md5').update('admin').digest('hex');

/** Those that the demo's modules check, beside the ones that every store has. */
const OPERATIONS: { command: string; name: string; children?: never }[] = [
  { command: 'PUT_TOPIC_RIGHT', name: 'Reach every section of the catalog' },
  { command: 'GET_CURRENCY', name: 'View currencies' },
  { command: 'PUT_CURRENCY', name: 'Change currencies' },
  { command: 'PUT_ORDER_OPTION', name: 'Reach every order and its options' },
];
const CURRENCIES = ['GET_CURRENCY', 'PUT_CURRENCY'];

const GROUPS = [
  { skey: 'managers', name: 'Managers', operations: [...AGENT, ...CURRENCIES, 'GET_AGENT_OPTION'] },
  { skey: 'editors', name: 'Content editors', operations: [...AGENT, 'GET_CURRENCY'] },
  {
    skey: 'developers',
    name: 'Developers',
    operations: [
      ...AGENT,
      ...CURRENCIES,
      ...['GET_AGENT_OPTION', 'PUT_AGENT_OPTION', 'AGENT_TOOL_EXPORT', 'TOOL_AGENT_EXPORT'],
      ...['SCRIPTS_PHP_LOAD', 'SCRIPTS_PHP_SAVE', 'PUT_TOPIC_RIGHT', 'PUT_ORDER_OPTION'],
    ],
  },
  { skey: 'trainees', name: 'Trainees', operations: AGENT },
] as const;

const USERS = [
  { login: 'manager', name: 'Sample manager', group: 'managers', isBlocked: false },
  { login: 'editor', name: 'Sample editor', group: 'editors', isBlocked: false },
  { login: 'developer', name: 'Sample developer', group: 'developers', isBlocked: false },
  { login: 'trainee', name: 'Sample trainee', group: 'trainees', isBlocked: false },
  { login: 'former', name: 'Sample former employee', group: 'managers', isBlocked: true },
] as const;

export type GroupKey = (typeof GROUPS)[number]['skey'];
export type Login = (typeof USERS)[number]['login'] | 'admin';

export type SamplePeople = { groups: Record<GroupKey, number>; users: Record<Login, number> };

async function grantOperations(db: Queryable, groups: SamplePeople['groups']): Promise<void> {
  await addTree(db, 'oper', OPERATIONS, ({ command, name }) => ({
    command,
    name,
    allow_to: '2000-01-01 23:59:59',
  }));
  const operations = await db.rows<{ id: number; command: string }>(sql`SELECT id, command FROM {DBNICK}_oper`);
  const grants = operations.flatMap(({ id, command }) => {
    const holders = GROUPS.filter((group) => group.operations.some((granted) => granted === command));
    const groupIds = [ADMINISTRATORS_ID, ...holders.map(({ skey }) => groups[skey])];
    return groupIds.map((groupId) => ({ oper_id: id, group_id: groupId }));
  });
  await addRows(db, 'oper_right', grants, (grant) => grant);
}

export async function addPeople(db: Queryable): Promise<SamplePeople> {
  const addedGroups = await addRows(db, 'user_group', GROUPS, ({ skey, name }, id) => ({ skey, name, pos: id }));
  const groups = Object.fromEntries(addedGroups.map(({ item, id }) => [item.skey, id])) as SamplePeople['groups'];
  const keepsPasswords = hasColumn(await readSchema(db, ['user']), 'user', 'pass_code');
  const addedUsers = await addRows(db, 'user', USERS, ({ login, name, group, isBlocked }) => ({
    login,
    name,
    group_id: groups[group],
    is_blocked: isBlocked,
    ...(keepsPasswords && { pass_code: PASSWORD_HASH }),
  }));
  const password = keepsPasswords ? sql`, pass_code = ${PASSWORD_HASH}` : sql``;
  await db.run(sql`UPDATE {DBNICK}_user SET name = 'Sample owner' ${password} WHERE id = ${OWNER_ID}`);
  await grantOperations(db, groups);
  const users = Object.fromEntries([['admin', OWNER_ID], ...addedUsers.map(({ item, id }) => [item.login, id])]);
  return { groups, users };
}
