import { Link } from '@mui/material';
import type { ReactNode } from 'react';
import type { SourcePlace } from '../../../shared/call/outcome.ts';
import { UNIT_FILE } from '../../../shared/registry/registry.ts';
import { useRight } from '../../model/session.ts';
import { openModule } from '../../model/units/openModule.ts';

/** Leads to a line of a module or library, for a person who may read it. */
export function PlaceLink({ file, line }: SourcePlace): ReactNode {
  if (!useRight('readModules') || !UNIT_FILE.test(file)) return `${file}:${line}`;
  return (
    <Link
      component="button"
      onClick={() => openModule(file, line)}
      sx={{ font: 'inherit', verticalAlign: 'baseline', textAlign: 'left', py: 0.5 }}
    >
      {file}:{line}
    </Link>
  );
}
