import { Box } from '@mui/material';
import type { ReactNode } from 'react';
import { useChecked } from '../../../model/units/checked.ts';
import { t } from '../messages.ts';
import { FindingRow } from '../problems/FindingRow.tsx';

/** The rest are in the Problems list. */
const SHOWN_FINDINGS = 50;

/** One file's findings, under its editor. Some have no line to be marked on. */
export function FileFindings({ file }: { file: string }): ReactNode {
  const findings = useChecked((state) => state.findings)?.filter((finding) => finding.file === file) ?? [];
  if (findings.length === 0) return null;
  return (
    <Box
      component="ul"
      aria-label={t('fileProblems')}
      sx={{
        flex: 'none',
        maxHeight: '25%',
        m: 0,
        p: 0,
        overflow: 'auto',
        listStyle: 'none',
        fontSize: 12,
        bgcolor: 'background.chrome',
        borderTop: 1,
        borderColor: 'divider',
      }}
    >
      {findings.slice(0, SHOWN_FINDINGS).map((finding) => (
        <li key={`${finding.message} ${finding.at?.line} ${finding.at?.column}`}>
          <FindingRow finding={finding} />
        </li>
      ))}
    </Box>
  );
}
