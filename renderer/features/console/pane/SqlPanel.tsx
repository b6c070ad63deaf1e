import { Alert, Box, Checkbox, FormControlLabel, Typography } from '@mui/material';
import { type ReactNode, useMemo } from 'react';
import { SQL_SELECT } from '../../../../shared/api/queries.ts';
import { MASK } from '../../../../shared/util/secrets.ts';
import { useRight } from '../../../model/session.ts';
import { CodeEditor } from '../../../ui/monaco/CodeEditor.tsx';
import { Split } from '../../../ui/Split.tsx';
import { AnswerOf } from '../answer/AnswerPane.tsx';
import { CallButtons } from '../answer/CallButtons.tsx';
import { rehearseOrRun } from '../answer/RunDialog.tsx';
import { send } from '../runs.ts';
import { t } from '../sql/messages.ts';
import { callOfText, isJson } from '../sql/pool.ts';
import { useChosenEmployee, useSql } from '../state.ts';
import { EmployeePicker } from './CallHeader.tsx';

const SQL = { unit: '', command: '', fields: [] };

export function SqlPanel(): ReactNode {
  const { text, big } = useSql();
  const asUserId = useChosenEmployee();
  const { command, params } = useMemo(() => callOfText(text, big), [text, big]);
  const reads = command === SQL_SELECT;
  const mayCall = useRight(reads ? 'selectSql' : 'executeSql');
  const form = [asUserId, params].join('\n');
  const submit = (rehearse: boolean): void => {
    const request = { unit: '', command, params, asUserId, files: [], unsaved: {}, debug: false, inspect: true };
    if (reads) void send({ ...request, rehearse: false }, form);
    else rehearseOrRun({ ...request, rehearse }, form);
  };
  const warning = mayCall ? text.includes(MASK) && t('masked') : t(reads ? 'mayNotRead' : 'mayNotWrite');
  const request = (
    <>
      <Box
        sx={{
          display: 'flex',
          alignItems: 'center',
          gap: 1,
          px: 1.5,
          py: 0.75,
          borderBottom: 1,
          borderColor: 'divider',
        }}
      >
        <Typography variant="caption" sx={{ flex: 1, color: 'text.secondary' }}>
          {t('hint')}
        </Typography>
        <EmployeePicker />
      </Box>
      <Box sx={{ flex: 1, minHeight: 0 }}>
        <CodeEditor
          language="mysql"
          label={t('editor')}
          value={text}
          onChange={(next) => useSql.setState({ text: next })}
        />
      </Box>
      {warning && (
        <Alert severity="warning" square>
          {warning}
        </Alert>
      )}
      <CallButtons command="SQL" mayCall={mayCall && text.trim() !== ''} onlyReads={reads} onCall={submit}>
        {reads && !isJson(text) && (
          <FormControlLabel
            label={t('big')}
            control={<Checkbox checked={big} onChange={(_event, checked) => useSql.setState({ big: checked })} />}
            sx={{ ml: 'auto', mr: 0 }}
          />
        )}
      </CallButtons>
    </>
  );
  return (
    <Split
      id="console-sql"
      direction="vertical"
      panes={[
        { id: 'request', size: '38%', min: 150, content: request },
        { id: 'answer', min: 120, content: <AnswerOf target={SQL} form={form} /> },
      ]}
    />
  );
}
