import { create } from 'zustand';
import type { Preferences } from '../../../shared/api/host.ts';
import { chooseLanguage, currentLanguage } from '../../../shared/util/messages.ts';
import { host, hostKind } from '../../platform/api.ts';
import { notifyError } from '../../platform/notify.tsx';

const BROWSER_KEY = 'toolroom.preferences';

export const usePreferences = create<Preferences>(() => ({ language: 'system', theme: 'system' }));

export function applyPreferences(changes: Partial<Preferences>): void {
  chooseLanguage(changes.language ?? usePreferences.getState().language, navigator.languages);
  document.documentElement.lang = currentLanguage();
  usePreferences.setState(changes);
}

/** A page from a server has no host to keep them. */
export function browserPreferences(): Partial<Preferences> {
  return JSON.parse(localStorage.getItem(BROWSER_KEY) ?? '{}');
}

export function changePreferences(changes: Partial<Preferences>): void {
  applyPreferences(changes);
  const preferences = usePreferences.getState();
  if (hostKind === 'server') localStorage.setItem(BROWSER_KEY, JSON.stringify(preferences));
  else host('host.savePreferences', preferences).catch(notifyError);
}
