import { applyPreferences } from '../features/settings/preferences.ts';
import '@fontsource-variable/inter/wght.css';
import '@fontsource-variable/jetbrains-mono/wght.css';
import { focusManager } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { runAction } from '../model/actions.ts';
import { Loading } from '../ui/Loading.tsx';
import { App } from './App.tsx';
import { boot } from './boot.tsx';

const root = createRoot(document.getElementById('root') as HTMLElement);
root.render(<App View={Loading} />);
void boot().then((View) => root.render(<App View={View} />));

globalThis.toolroom?.onAction(runAction);
addEventListener('languagechange', () => applyPreferences({}));
// A desktop window stays visible while another program edits the store, so regaining focus counts as a return.
addEventListener('focus', () => focusManager.onFocus());
