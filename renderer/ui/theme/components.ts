import type { ThemeOptions } from '@mui/material';
import { ChevronDown } from 'lucide-react';
import type { MouseEvent } from 'react';
import { dismissError } from '../../platform/notify.tsx';
import { icons } from './icons.tsx';

function color(name: string): string {
  return `var(--mui-palette-${name})`;
}

const line = `1px solid ${color('divider')}`;
const focusRing = { outline: `2px solid ${color('primary-main')}`, outlineOffset: -2 };
const floating = { border: line, borderRadius: 8, boxShadow: '0 8px 28px rgba(0, 0, 0, 0.18)' };

/** The second half of a double click would close or answer the dialog that the first opened, or answer it twice. */
function ignoreSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).matches('.MuiDialog-container, .MuiDialogActions-root *')) return;
  event.preventDefault();
  event.stopPropagation();
}

/** Defaults under which plain MUI is dense and flat. */
export const components: ThemeOptions['components'] = {
  MuiCssBaseline: {
    styleOverrides: {
      'html, body, #root': { height: '100%', overflow: 'hidden' },
      '*': { scrollbarWidth: 'thin', scrollbarColor: 'rgba(128, 136, 150, 0.5) transparent' },
      ':focus-visible': focusRing,
      'b, strong': { fontWeight: 600 },
      'code, kbd, pre': { fontFamily: 'var(--font-mono)', fontVariantLigatures: 'none' },
      '.lucide': { flexShrink: 0 },
      '@media (prefers-reduced-motion: reduce)': { '*': { transitionDuration: '0s !important' } },
    },
  },
  MuiButtonBase: {
    defaultProps: { disableRipple: true },
    styleOverrides: { root: { '&.Mui-focusVisible': focusRing } },
  },
  MuiButton: {
    defaultProps: { size: 'small', disableElevation: true },
    styleOverrides: {
      root: {
        minWidth: 0,
        flexShrink: 0,
        whiteSpace: 'nowrap',
        variants: [
          { props: { variant: 'contained' }, style: { '&.Mui-focusVisible': { outlineOffset: 1 } } },
          {
            props: { variant: 'outlined', color: 'primary' },
            style: { color: color('text-primary'), borderColor: 'rgba(128, 136, 150, 0.45)' },
          },
        ],
      },
      sizeSmall: { minHeight: 28, padding: '2px 10px', fontSize: 13 },
      sizeMedium: { minHeight: 34, padding: '4px 14px' },
      startIcon: { marginRight: 6 },
    },
  },
  MuiButtonGroup: { defaultProps: { size: 'small', disableElevation: true, disableRipple: true } },
  MuiIconButton: { defaultProps: { size: 'small' }, styleOverrides: { root: { borderRadius: 6 } } },
  MuiToggleButtonGroup: { defaultProps: { size: 'small' } },
  MuiToggleButton: { styleOverrides: { root: { padding: '2px 10px', minHeight: 26, fontSize: 12, gap: 6 } } },
  MuiCheckbox: {
    defaultProps: icons.checkbox,
    styleOverrides: { root: { padding: 5, borderRadius: 6, '&.Mui-disabled': { opacity: 0.55 } } },
  },
  MuiRadio: { defaultProps: { size: 'small' }, styleOverrides: { root: { padding: 4 } } },
  MuiSwitch: { defaultProps: { size: 'small' } },
  MuiFormControlLabel: { styleOverrides: { root: { marginLeft: -4, gap: 4 } } },
  MuiTextField: { defaultProps: { size: 'small' } },
  MuiFormControl: { defaultProps: { size: 'small' } },
  MuiSelect: { defaultProps: { size: 'small', IconComponent: ChevronDown } },
  // Labels stand above their fields, where a dense form can still be scanned.
  MuiInputLabel: {
    defaultProps: { shrink: true },
    styleOverrides: {
      root: { position: 'static', transform: 'none', maxWidth: '100%', marginBottom: 4, fontSize: 12, fontWeight: 500 },
    },
  },
  MuiInputBase: {
    styleOverrides: {
      input: { '&:focus-visible': { outline: 0 }, '&::placeholder': { color: color('text-disabled'), opacity: 1 } },
    },
  },
  MuiOutlinedInput: {
    styleOverrides: {
      root: {
        backgroundColor: color('background-paper'),
        '&.MuiInputBase-multiline': { padding: '6px 9px', '& textarea': { padding: 0 } },
        '&.MuiInputBase-adornedStart': { paddingLeft: 8, '& input': { paddingLeft: 0 } },
        '&.MuiInputBase-adornedEnd': { paddingRight: 4 },
        '&:hover:not(.Mui-focused, .Mui-error, .Mui-disabled) fieldset': { borderColor: color('text-disabled') },
      },
      input: { padding: '5.5px 9px' },
      notchedOutline: { top: 0, borderColor: 'rgba(128, 136, 150, 0.45)', '& legend': { display: 'none' } },
    },
  },
  MuiFormHelperText: { styleOverrides: { root: { margin: '4px 0 0', fontSize: 12 } } },
  MuiAutocomplete: {
    defaultProps: { size: 'small', popupIcon: icons.chevron, clearIcon: icons.cross },
    styleOverrides: {
      root: { '& .MuiOutlinedInput-root.MuiInputBase-sizeSmall': { paddingTop: 3, paddingBottom: 3, paddingLeft: 2 } },
      paper: floating,
      endAdornment: { display: 'flex', alignItems: 'center' },
    },
  },
  MuiPaper: { defaultProps: { elevation: 0 }, styleOverrides: { root: { backgroundImage: 'none' } } },
  MuiPopover: { defaultProps: { transitionDuration: 80 }, styleOverrides: { paper: floating } },
  MuiMenu: { defaultProps: { transitionDuration: 80 }, styleOverrides: { list: { padding: 4 } } },
  MuiMenuItem: {
    defaultProps: { dense: true },
    styleOverrides: {
      root: { minHeight: 28, padding: '4px 10px', gap: 8, borderRadius: 5, '& .MuiListItemIcon-root': { minWidth: 0 } },
    },
  },
  MuiList: { defaultProps: { dense: true } },
  MuiListItemIcon: { styleOverrides: { root: { minWidth: 26 } } },
  MuiListSubheader: { styleOverrides: { root: { padding: '0 10px', lineHeight: '26px', fontSize: 12 } } },
  MuiDialog: {
    defaultProps: { transitionDuration: 100, onTransitionEnter: dismissError, onClickCapture: ignoreSecondClick },
    styleOverrides: { paper: { ...floating, borderRadius: 10, outline: 0 }, container: { outline: 0 } },
  },
  MuiDialogTitle: { styleOverrides: { root: { padding: '16px 20px 10px', fontSize: 15 } } },
  MuiDialogContent: { styleOverrides: { root: { padding: '8px 20px 16px' } } },
  MuiDialogActions: { styleOverrides: { root: { padding: '12px 20px', borderTop: line } } },
  MuiTabs: { styleOverrides: { root: { minHeight: 35 } } },
  MuiTab: {
    defaultProps: { iconPosition: 'start' },
    styleOverrides: {
      root: { minHeight: 35, minWidth: 0, padding: '0 12px', '&.Mui-selected': { color: color('text-primary') } },
    },
  },
  MuiTable: { defaultProps: { size: 'small' } },
  MuiTableCell: {
    styleOverrides: {
      root: { padding: '5px 10px', borderBottom: line },
      head: {
        color: color('text-secondary'),
        backgroundColor: color('background-chrome'),
        fontSize: 12,
        lineHeight: 1.5,
      },
    },
  },
  MuiChip: {
    defaultProps: { size: 'small' },
    styleOverrides: {
      root: { borderRadius: 5, fontWeight: 500, '& .MuiChip-deleteIcon': { color: color('text-secondary') } },
      sizeSmall: { height: 20, fontSize: 11.5 },
    },
  },
  MuiTooltip: {
    defaultProps: { enterDelay: 400, disableInteractive: true },
    styleOverrides: { tooltip: { padding: '5px 8px', fontSize: 12, fontWeight: 400, backgroundColor: '#30353f' } },
  },
  MuiAlert: {
    styleOverrides: {
      root: {
        padding: '2px 12px',
        overflowWrap: 'anywhere',
        variants: (['error', 'warning', 'success', 'info'] as const).map((severity) => ({
          props: { severity, variant: 'standard' as const },
          style: {
            color: color('text-primary'),
            backgroundColor: `color-mix(in srgb, ${color(`${severity}-main`)} 10%, ${color('background-paper')})`,
          },
        })),
      },
      icon: { marginRight: 8, padding: '8px 0', fontSize: 18 },
      action: { paddingTop: 0, alignItems: 'center' },
    },
  },
  MuiLink: { defaultProps: { underline: 'hover' } },
};
