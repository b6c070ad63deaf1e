// The floor: MCP, one query for the rights, a fresh PHP request and the module's SQL in a wiped session. It checks and
// records nothing.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { chunk, once, zip } from 'es-toolkit';
import type { Connection } from 'mysql2/promise';
import { PhpWorker } from '../../electron/core/php/phpWorker.ts';
import type { Store } from '../../electron/core/store/store.ts';

type Call = { unit: string; command: string; params?: { id: number }; params_source?: string };
type Question = [method: string, args: [line: number, sql: string, given: { id: number; columns: unknown[][] }]];

const GRANT = `SELECT p.name FROM ms_user u JOIN ms_agent_tool t JOIN ms_agent_tool_command c ON c.tool_id = t.id
  JOIN ms_agent_tool_right r ON r.command_id = c.id AND (r.user_id = u.id OR r.group_id = u.group_id)
  JOIN ms_oper o ON o.command = 'AGENT_TOOL_RUN'
  JOIN ms_oper_right s ON s.oper_id = o.id AND (s.user_id = u.id OR s.group_id = u.group_id)
  LEFT JOIN ms_agent_tool_param p ON p.command_id = c.id WHERE u.login = 'clerk' AND t.unit = ? AND c.name = ?`;

const [folder = '', address = '', oneCall] = process.argv.slice(2);
const store = {
  folder,
  unitsFolder: join(folder, 'units'),
  filesFolder: join(folder, 'files'),
  config: { MELBIS_TIME_ZONE: 'UTC' },
  version: '402',
  settings: { memoryLimitMb: 512 },
} as Store;
const php = once(() => PhpWorker.start(store));
const db = once(connect);
const wiped: Connection[] = [];

async function connect(): Promise<Connection> {
  const { createConnection } = await import('mysql2/promise');
  return createConnection({ ...JSON.parse(address), dateStrings: true, trace: false });
}

async function answer(link: Connection, [method, [, sql, { id, columns }]]: Question): Promise<unknown> {
  if (method === 'SqlSelectFlat') return Object((await link.query(sql.replace(':ID', String(id))))[0])[0];
  const rows = zip(...columns);
  await Promise.all(chunk(rows, 7000).map((some) => link.query('INSERT INTO ms_price VALUES ?', [some])));
  return rows.length;
}

async function run({ unit, command, params, params_source }: Call): Promise<string> {
  const units = [`${unit.toLowerCase()}.php`];
  const [link] = await Promise.all([wiped.pop() ?? connect(), (await db()).execute(GRANT, [...units, command])]);
  const job = { function: `${unit}\\${command}`, userId: 1, units, hasPackages: false, fields: params ?? {} };
  const frames = params_source
    ? [JSON.stringify({ ...job, structures: ['rows'] }), readFileSync(params_source, 'utf8')]
    : [JSON.stringify({ ...job, structures: [] })];
  const { end } = await (await php()).run({
    frames,
    access: { scratch: join(folder, 'scratch'), hasUnsaved: false, files: 'read' },
    answer: async (json) => ({
      head: {},
      frames: [JSON.stringify(await answer(link, JSON.parse(Buffer.from(json).toString())))],
    }),
  });
  setImmediate(() => link.reset().then(() => wiped.push(link)));
  return end.kind === 'answer' ? `{"result":true,"detail":${end.detail}}` : JSON.stringify(end);
}

async function serve(): Promise<void> {
  const [{ Server }, { serveStdio }] = await Promise.all([
    import('@modelcontextprotocol/server'),
    import('@modelcontextprotocol/server/stdio'),
  ]);
  const server = new Server({ name: 'bare', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler('tools/list', async () => {
    await (await db()).execute(GRANT, ['', '']);
    return { tools: [{ name: 'tool_run', inputSchema: { type: 'object' } }] };
  });
  server.setRequestHandler('tools/call', async ({ params: { arguments: given } }) => {
    let text = '';
    for (const call of (given?.pool ?? [given]) as Call[]) text = await run(call);
    return { content: [{ type: 'text', text }] };
  });
  serveStdio(() => server);
}

// Leaving by itself, it keeps its compiled code as Toolroom does.
process.on('SIGTERM', () => process.exit());
if (oneCall) {
  PhpWorker.startAhead();
  void run(JSON.parse(oneCall)).then(console.log);
} else void serve();
