import type { Input } from '../../shared/api/index.ts';
import type { Outcome } from '../../shared/call/outcome.ts';
import { clientOf } from '../client/direct.ts';
import type { TestStore } from './testStore.ts';

const SQL_TOOL = `
function CmdRun($userId, $params) {
  $m = MELBIS();
  $seen = [];
  foreach ($params['sql'] as $sql) {
    if ($sql === 'crash') throw new \\RuntimeException('asked to crash');
    if ($sql === 'refuse') return ['result' => false, 'message' => 'No'];
    try {
      $seen[] = str_starts_with($sql, 'SELECT') ? $m->SqlSelect(0, $sql) : [$m->SqlQuery(0, $sql), $m->SqlAffectedRows()][1];
    } catch (\\Throwable $error) {
      if (!$params['catches']) throw $error;
      $seen[] = substr($error->getMessage(), 0, 14);
    }
  }
  return ['result' => true, 'detail' => ['seen' => $seen, 'id' => $m->SqlLastInsertId()]];
}
function CmdOther($userId, $params) { return CmdRun($userId, $params); }`;

export const SQL_UNIT = 'SAMPLE_AGENT_SQL';

/** A tool that runs the statements that it is given. `crash` and `refuse` among them do what they say. */
export async function addSqlTool(shop: TestStore) {
  const fields = { sql: 'str/json!', catches: 'bool=false' };
  const commands = await shop.addTool(SQL_UNIT.toLowerCase(), {
    commands: { CmdRun: fields, CmdOther: fields },
    php: SQL_TOOL,
  });
  const request = (sql: string | string[], catches = false) => ({
    unit: SQL_UNIT,
    command: 'CmdRun',
    params: JSON.stringify({ sql: [sql].flat(), catches }),
  });
  return {
    commands,
    request,
    run: (sql: string | string[], more: Partial<Input<'tools.run'>> & { catches?: boolean; userId?: number } = {}) => {
      const { catches, userId = 1, ...rest } = more;
      return shop.as(userId).call('tools.run', { ...request(sql, catches), ...rest });
    },
    undo: (outcome: Pick<Outcome, 'written'>, more: Partial<Input<'undo.run'>> = {}) =>
      shop.owner.call('undo.run', { of: [outcome.written?.call ?? 0], ...more }),
  };
}

export function agentOf(shop: TestStore, userId = 1, conversation = 'sample-talk') {
  const { call } = clientOf(shop.app, { userId, door: 'mcp', client: 'sample agent', isDirect: true });
  return { call: ((method, input, options) => call(method, input, { conversation, ...options })) as typeof call };
}

export async function checksums(shop: TestStore, tables: string[]) {
  return (await shop.rows(`CHECKSUM TABLE ${tables.map((table) => `ms_${table}`)} EXTENDED`)).map(
    ({ Checksum }) => Checksum,
  );
}
