import type { Command } from 'commander';

export function addSavedCallCommands(_program: Command): void {}
