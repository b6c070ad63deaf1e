import { Box, Typography } from '@mui/material';
import { useQuery } from '@tanstack/react-query';
import { attempt } from 'es-toolkit';
import { Fragment, type ReactNode } from 'react';
import type { HeldRequest, HeldStep } from '../../../shared/api/approvals.ts';
import type { Registry } from '../../../shared/registry/registry.ts';
import { isExactObject, parseExact, writeExact } from '../../../shared/util/exactJson.ts';
import { findCallTarget, findTool } from '../../model/draft/callTarget.ts';
import { registryQuery } from '../../model/draft/registry.ts';
import { useRight } from '../../model/session.ts';
import { CodeBlock } from '../../ui/CodeBlock.tsx';
import { entityOf } from '../../ui/calls/format.ts';
import { sourceName, sourceText, sourceWords } from '../../ui/calls/sourceText.ts';
import { commandOf } from '../undo/CallMarks.tsx';
import { columnWord } from '../undo/shopWords.ts';
import { Attachment } from './Attachment.tsx';
import { t } from './messages.ts';

export function useVisibleRegistry(): Registry | undefined {
  return useQuery({ ...registryQuery, enabled: useRight('viewRegistry') }).data;
}

export function titleOf(registry: Registry | undefined, { unit, command }: HeldStep): string {
  if (unit === '') return commandOf({ unit, command });
  return `${(registry && findTool(registry, unit)?.name) || entityOf(unit)} · ${command}`;
}

/** `@name.key` stands for a part of the answer of the step with that name. */
function textInWords(text: string, steps: readonly HeldStep[]): string {
  const [, step, field = ''] = /^@([^"\\.]+)\.([^"\\\p{Cc}]*)$/u.exec(text) ?? [];
  const number = step ? steps.findIndex(({ name }) => name?.toLowerCase() === step.toLowerCase()) + 1 : 0;
  return number > 0 ? t('fromStep', { field, number }) : text || '“”';
}

function inWords(value: unknown, steps: readonly HeldStep[]): string {
  if (typeof value === 'boolean') return t(value ? 'yes' : 'no');
  if (Array.isArray(value))
    return value.map((item) => inWords(item, steps)).join(value.some(isExactObject) ? '\n' : ', ');
  if (isExactObject(value))
    return Object.entries(value)
      .map(([name, inner]) => `${columnWord(name)}: ${inWords(inner, steps)}`)
      .join('; ');
  return typeof value === 'string' ? textInWords(value, steps) : writeExact(value);
}

/** Undefined where the text is cut short, or is no object of fields. */
function fieldsOf({ params, source }: HeldStep): [string, unknown][] | undefined {
  const [, fields] = attempt(() => parseExact(params, 'lastWins'));
  if (!isExactObject(fields)) return undefined;
  const { rows_source: mapping, ...typed } = fields;
  return Object.entries(
    source && isExactObject(mapping) ? { [sourceWords('columns')]: mapping.columns, ...typed } : fields,
  );
}

const fieldsStyle = {
  m: 0,
  mt: 1,
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 2fr) minmax(0, 3fr)',
  gap: '6px 16px',
  '& dt small': { display: 'block', typography: 'caption', color: 'text.secondary' },
  '& dd': { m: 0, fontWeight: 500, whiteSpace: 'pre-wrap' },
};

/** One call of a request: what its command does, and each field with what it means. */
export function Step({ request, step }: { request: HeldRequest; step: HeldStep }): ReactNode {
  const registry = useVisibleRegistry();
  const target = registry && findCallTarget(registry, step);
  const fields = fieldsOf(step);
  return (
    <div>
      <Typography component="h3" variant="subtitle1">
        {request.steps.length > 1 && `${request.steps.indexOf(step) + 1}. `}
        {titleOf(registry, step)}
      </Typography>
      <Typography sx={{ color: 'text.secondary' }}>{target?.descr}</Typography>
      <Box component="dl" sx={fieldsStyle}>
        {step.source && (
          <>
            <dt>{sourceWords('file')}</dt>
            <dd>
              {sourceName(step.source)}
              <Typography variant="caption" component="div" sx={{ color: 'text.secondary' }}>
                {sourceText(step.source)}
              </Typography>
            </dd>
          </>
        )}
        {fields?.map(([name, value]) => (
          <Fragment key={name}>
            <dt>
              {columnWord(name)} {/* An object's description teaches agents its syntax. */}
              {!isExactObject(value) && <small>{target?.fields.find((field) => field.name === name)?.descr}</small>}
            </dt>
            <Box component="dd" tabIndex={0} sx={{ maxHeight: 160, overflow: 'auto' }}>
              {inWords(value, request.steps)}
            </Box>
          </Fragment>
        ))}
        {step.attachments.length > 0 && (
          <>
            <dt>{t('attachments')}</dt>
            <dd>
              {step.attachments.map((file, index) => (
                // biome-ignore lint/suspicious/noArrayIndexKey: an attachment is known by its place.
                <Attachment key={index} {...file} id={request.id} index={index} isKept={request.state === 'waiting'} />
              ))}
            </dd>
          </>
        )}
      </Box>
      {!fields && (
        <CodeBlock label={t('fieldsStart')} text={step.isCut ? `${step.params}…` : step.params} maxHeight={160} />
      )}
    </div>
  );
}
