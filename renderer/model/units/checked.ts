import { create } from 'zustand';
import type { Finding } from '../../../shared/check/finding.ts';
import type { Units } from '../../../shared/units/unit.ts';

type Checked = {
  /** Null until the first check is done. */
  findings: Finding[] | null;
  /** The units as checked: unsaved text stands in for the saved. */
  units: Units;
  /** Why the modules could not be checked. */
  error: unknown;
};

/** The latest check of all that the window holds, saved or not. `LiveCheck` keeps it current. */
export const useChecked = create<Checked>(() => ({ findings: null, units: new Map(), error: null }));
