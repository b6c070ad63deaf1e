#!/usr/bin/env node
// Built once under each program's name, such as `dist/cli.js`, and starts the bundle of that name.
import { createRequire } from 'node:module';
import { basename, join } from 'node:path';
import { requireCached } from './codeCache.ts';
import { unpacked } from './unpacked.ts';
import './wasmFlags.ts';

// Under Electron's binary, V8 may accept compiled code that does not fit it, and then abort the process.
const load = process.versions.electron ? createRequire(import.meta.url) : requireCached;

load(join(unpacked(import.meta.dirname), 'chunks', `${basename(import.meta.filename, '.js')}.cjs`));
