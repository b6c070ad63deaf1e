import { Stack } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { attempt } from 'es-toolkit';
import type { ReactNode } from 'react';
import type { SqlText } from '../../../shared/api/sqlText.ts';
import { isExactObject, parseExact, writeExact } from '../../../shared/util/exactJson.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { t } from './messages.ts';
import { callSqlQuery } from './queries.ts';

/** A step as SQL, with its bound values as comments. A step that has no SQL is given as its fields. */
function textOf(step: unknown): string {
  if (!isExactObject(step)) return writeExact(step);
  const { sql, params, ...fields } = step;
  if (typeof sql !== 'string')
    return Object.entries(step)
      .map(
        ([name, value]) => `${name}: ${Array.isArray(value) ? value.map(writeExact).join(',\n  ') : writeExact(value)}`,
      )
      .join('\n');
  const bound = Object.entries(isExactObject(params) ? params : {});
  return [
    ...(fields.name ? [`-- @${fields.name}`] : []),
    sql.trim(),
    ...bound.map(([name, value]) => `-- :${name} = ${writeExact(value)}`),
  ].join('\n');
}

/** An unseen mark, such as one that turns the text's direction, could make a statement look like another. */
function withVisibleMarks(text: string): string {
  return text.replace(/\p{Cf}/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

/** The steps of `engine_db_select` or `engine_db_execute`. No part of them scrolls out of sight on its own. */
export function SqlSteps({ params, isCut }: SqlText): ReactNode {
  const [, fields] = attempt(() => parseExact(params, 'lastWins'));
  const steps = isExactObject(fields) && fields.pool;
  if (!Array.isArray(steps)) return <CodeBlock label={t('sqlStart')} text={isCut ? `${params}…` : params} />;
  return (
    <Stack sx={{ gap: 0.5 }}>
      {steps.map((step, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the steps never change, and may repeat.
        <CodeBlock key={at} label={t('sqlOfStep', { number: at + 1 })} text={withVisibleMarks(textOf(step))} />
      ))}
    </Stack>
  );
}

/** The SQL of a call in the journal. `start` is as much of it as its entry or its request has. */
export function CallSql({ call, start }: { call?: number; start: SqlText }): ReactNode {
  const whole = useQuery({ ...callSqlQuery(call ?? 0), enabled: call !== undefined && start.isCut }).data;
  const { params, isCut } = whole ?? start;
  return <SqlSteps params={params} isCut={isCut} />;
}
