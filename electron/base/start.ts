#!/usr/bin/env node
// Built once under each program's name, such as `dist/cli.js`, and starts the bundle of that name.
import { basename, join } from 'node:path';
import { requireCached } from './codeCache.ts';
import { unpacked } from './unpacked.ts';
import './wasmFlags.ts';

requireCached(join(unpacked(import.meta.dirname), 'chunks', `${basename(import.meta.filename, '.js')}.cjs`));
