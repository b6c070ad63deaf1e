import { Box, Button, ButtonBase, Stack } from '@mui/material';
import { CircleX, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Finding } from '../../../../shared/check/finding.ts';
import { navigate } from '../../../model/navigation.ts';
import { openModule, useUnitView } from '../../../model/units/openModule.ts';
import { notifyError } from '../../../platform/notify.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { applyFix, useMayFix } from './applyFix.ts';
import { findingText, fixText } from './findingText.ts';
import { t } from './messages.ts';

const IN_MANIFEST: readonly Finding['code'][] = ['libraryMissing', 'unused', 'oneAliasOnly', 'badManifest'];

function goTo({ code, file, at, toolId, commandId, values }: Finding): void {
  if (!file) navigate({ screen: 'tools', tab: 'commands', toolId, commandId: commandId ?? null });
  else openModule(code === 'libraryBroken' ? (values.library ?? file) : file, at?.line, at?.column);
  if (IN_MANIFEST.includes(code)) useUnitView.setState({ view: 'manifest' });
}

type Props = { finding: Finding; showsPlace?: boolean; onOpen?(): void };

/** A finding that leads to its place, with its quick fixes. */
export function FindingRow({ finding, showsPlace, onOpen }: Props): ReactNode {
  const { level, unit, file, at } = finding;
  const mayFix = useMayFix();
  const Icon = level === 'error' ? CircleX : TriangleAlert;
  const place = showsPlace ? [file ?? unit, at?.line].filter(Boolean).join(':') : at && t('line', { line: at.line });
  return (
    <Stack
      direction="row"
      sx={{
        flexWrap: 'wrap',
        justifyContent: 'flex-end',
        alignItems: 'center',
        pr: 0.75,
        '&:hover': { bgcolor: 'action.hover' },
      }}
    >
      <ButtonBase
        onClick={() => {
          goTo(finding);
          onOpen?.();
        }}
        sx={{
          flex: '1 1 260px',
          gap: 1,
          px: 1.5,
          py: 0.625,
          alignItems: 'flex-start',
          justifyContent: 'flex-start',
          font: 'inherit',
          textAlign: 'left',
        }}
      >
        <Box sx={{ display: 'flex', pt: 0.25, color: `${level}.main` }}>
          <Icon size={14} role="img" aria-label={t(level)} />
        </Box>
        <Box component="span" sx={{ overflowWrap: 'anywhere' }}>
          {findingText(finding)}{' '}
          <Box component="span" sx={{ ...mono, ml: 0.5, color: 'text.secondary', whiteSpace: 'nowrap' }}>
            {place}
          </Box>
        </Box>
      </ButtonBase>
      {finding.fixes.filter(mayFix).map((fix) => (
        <Button
          key={fix.kind}
          // A double click would fix twice, or fix the finding that moves up into this place.
          onClick={(event) => event.detail < 2 && applyFix(finding, fix).catch(notifyError)}
          sx={{ minHeight: 24, fontSize: 12 }}
        >
          {fixText(fix)}
        </Button>
      ))}
    </Stack>
  );
}
