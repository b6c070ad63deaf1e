import { rmSync } from 'node:fs';
import { build as buildBackEnd } from 'rolldown';
import { build as buildWindow } from 'vite';
import backEnd from '../rolldown.config.ts';

rmSync('dist', { recursive: true, force: true });
await Promise.all([buildBackEnd(backEnd), buildWindow()]);
