import { styled } from '@mui/material';
import { TABLES, type ValueKey } from '../../../../shared/registry/tables.ts';
import { markStyles } from '../../../model/draft/MarkIcon.tsx';
import { mono } from '../../../ui/theme/theme.ts';
import { dropStyles } from '../rows/useRowDrag.ts';

/** The grid's columns. */
export const FIELD_KEYS = Object.keys(TABLES.fields.values) as ValueKey<'fields'>[];

/** Each needs a place in the three templates below. `default` is a reserved word in CSS. */
const AREAS: Record<ValueKey<'fields'>, string> = {
  name: 'name',
  type: 'type',
  required: 'required',
  default: 'preset',
  descr: 'descr',
};

const NARROW = '@container (max-width: 440px)';
const WIDE = '@container (min-width: 660px)';

/** Each cell's class names its column. A narrow pane gives a field's description, and then its name, a line of its own. */
export const FieldsTable = styled('table')(({ theme: { vars } }) => ({
  display: 'block',
  containerType: 'inline-size',
  border: `1px solid ${vars.palette.divider}`,
  borderRadius: 6,
  overflow: 'hidden',
  '& thead, & tbody': { display: 'block' },
  '& tr': {
    display: 'grid',
    alignItems: 'start',
    gridTemplate: '"grip name type required preset" "mark descr descr descr descr" "gap note note note note"',
    gridTemplateColumns: '22px minmax(0, 3fr) 120px 52px minmax(0, 2fr)',
    [NARROW]: {
      gridTemplate: '"grip name name" "mark type required" "gap preset preset" "gap descr descr" "gap note note"',
      gridTemplateColumns: '22px minmax(0, 1fr) 52px',
    },
    [WIDE]: {
      gridTemplate: '"grip name type required preset descr mark" "gap note note note note note note"',
      gridTemplateColumns: '22px minmax(170px, 1.3fr) 120px 52px 80px minmax(0, 3fr) 22px',
    },
    ...dropStyles,
  },
  '& thead tr': { backgroundColor: vars.palette.background.chrome },
  '& th': {
    padding: '4px 6px',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    whiteSpace: 'nowrap',
    textAlign: 'left',
    fontSize: 12,
    fontWeight: 500,
    color: vars.palette.text.secondary,
  },
  '& th.descr': { height: 0, paddingBlock: 0, [WIDE]: { height: 'auto', paddingBlock: 4 } },
  '& tbody tr': { paddingBlock: 2, borderTop: `1px solid ${vars.palette.divider}` },
  '& tr[aria-selected="true"]': { backgroundColor: vars.palette.action.selected },
  '& td': { display: 'flex', alignItems: 'center', minHeight: 24, padding: 0 },
  '& td.descr': { alignItems: 'baseline' },
  '& td.note': { padding: '0 6px', fontSize: 12, color: vars.palette.error.main },
  '& td.grip, & td.mark, & td.required': { justifyContent: 'center' },
  '& :is(input[type="text"], select, textarea)': {
    ...mono,
    width: '100%',
    minWidth: 0,
    padding: '3px 6px',
    border: 0,
    borderRadius: 4,
    background: 'none',
    color: 'inherit',
    textOverflow: 'ellipsis',
    '&:hover': { boxShadow: `inset 0 0 0 1px ${vars.palette.divider}` },
    '&:focus': { backgroundColor: vars.palette.background.paper },
    '&::placeholder': { color: vars.palette.text.secondary, fontStyle: 'italic' },
    '&[aria-invalid="true"]': {
      boxShadow: `inset 0 0 0 1px ${vars.palette.error.main}`,
      outlineColor: vars.palette.error.main,
    },
  },
  '& td.name input': { fontWeight: 600 },
  '& td select': { paddingInline: 2, opacity: 1 },
  '& option': { backgroundColor: vars.palette.background.paper },
  '& td.descr textarea': { font: 'inherit', fontSize: 12, resize: 'none', fieldSizing: 'content', maxHeight: 200 },
  '& input[type="checkbox"]': { accentColor: vars.palette.primary.main },
  '& small': { paddingRight: 6, whiteSpace: 'nowrap', fontSize: 11, color: vars.palette.text.secondary },
  '& .grip > span': {
    display: 'flex',
    padding: '5px 3px',
    borderRadius: 4,
    cursor: 'grab',
    color: vars.palette.text.secondary,
  },
  ...Object.fromEntries(
    Object.entries({ ...AREAS, grip: 'grip', mark: 'mark', note: 'note' }).map(([name, gridArea]) => [
      `& .${name}`,
      { gridArea },
    ]),
  ),
  ...markStyles,
}));
