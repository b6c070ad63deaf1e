// Small on purpose: the store is asked first, and answers while the browser reads the rest of the window.
import './app/preload.ts';

void import('./app/mount.tsx');

// A new link pasted over this page changes only the fragment, which loads nothing by itself.
addEventListener('hashchange', () => location.reload());
