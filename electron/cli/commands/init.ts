import type { Command } from 'commander';

export function addInitCommands(_program: Command): void {}
