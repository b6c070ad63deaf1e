import { Box, Stack, styled, Typography } from '@mui/material';
import { Undo2 } from 'lucide-react';
import { Fragment, type ReactNode } from 'react';
import { MarkIcon } from '../../model/draft/MarkIcon.tsx';
import { IconAction } from '../../ui/IconAction.tsx';
import type { ChangeGroup, ChangeLine, ValueLine } from './changeLines.ts';
import { t } from './messages.ts';
import { Paged } from './Section.tsx';

const CONTEXT_WORDS = 16;

const Values = styled('dl')(({ theme: { vars } }) => ({
  display: 'grid',
  gridTemplateColumns: '92px minmax(0, 1fr)',
  gap: '2px 8px',
  margin: '2px 0 0',
  fontSize: 12,
  '& dt': { color: vars.palette.text.secondary },
  '& dd': { margin: 0, whiteSpace: 'pre-wrap' },
  '& del, & ins': { borderRadius: 3, padding: '0 2px' },
  '& del': { color: vars.palette.error.main, backgroundColor: `rgba(${vars.palette.error.mainChannel} / 0.1)` },
  '& ins': {
    color: vars.palette.success.main,
    backgroundColor: `rgba(${vars.palette.success.mainChannel} / 0.1)`,
    textDecoration: 'none',
  },
}));

/** The words that differ, between a few of those that stay. */
function TextChange({ before, after }: Required<ValueLine>): ReactNode {
  const [old = [], next = []] = [before, after].map((text) => text.split(/(?<=\s)|(?=\s)/));
  const shared = Math.min(old.length, next.length);
  let [head, tail] = [0, 0];
  while (head < shared && old[head] === next[head]) head++;
  while (head + tail < shared && old.at(-1 - tail) === next.at(-1 - tail)) tail++;
  const [removed, added] = [old, next].map((words) => words.slice(head, words.length - tail).join(''));
  return (
    <>
      {head > CONTEXT_WORDS && '…'}
      {next.slice(Math.max(0, head - CONTEXT_WORDS), head).join('')}
      {removed && <del>{removed}</del>}
      {removed && added && ' → '}
      {added && <ins>{added}</ins>}
      {next.slice(next.length - tail, next.length - tail + CONTEXT_WORDS).join('')}
      {tail > CONTEXT_WORDS && '…'}
    </>
  );
}

type Props = { groups: ChangeGroup[]; onDiscard?(line: ChangeLine): void };

function Line({ line, onDiscard }: { line: ChangeLine } & Pick<Props, 'onDiscard'>): ReactNode {
  return (
    <Stack direction="row" sx={{ gap: 1, py: 0.5, alignItems: 'flex-start', '& > svg': { mt: '3px' } }}>
      <MarkIcon mark={line.mark} />
      <Box sx={{ flex: 1, minWidth: 0 }}>
        {line.text}
        {line.values.length > 0 && (
          <Values>
            {line.values.map(({ label, before, after }) => (
              <Fragment key={label}>
                <dt>{label}</dt>
                <dd>{before === undefined ? after : <TextChange label={label} before={before} after={after} />}</dd>
              </Fragment>
            ))}
          </Values>
        )}
      </Box>
      {onDiscard && (
        <IconAction
          icon={Undo2}
          label={t('leaveOut', { change: line.text })}
          onClick={() => onDiscard(line)}
          sx={{ my: -0.5 }}
        />
      )}
    </Stack>
  );
}

export function ChangeList({ groups, onDiscard }: Props): ReactNode {
  return (
    <Paged items={groups}>
      {({ key, title, lines }) => (
        <Stack key={key} sx={{ pl: 1.5, pr: 1, py: 1, border: 1, borderColor: 'divider', borderRadius: 1 }}>
          <Typography variant="subtitle2" component="h4">
            {title}
          </Typography>
          <Paged items={lines}>{(line) => <Line key={line.key} line={line} onDiscard={onDiscard} />}</Paged>
        </Stack>
      )}
    </Paged>
  );
}
