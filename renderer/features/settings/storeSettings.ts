import { create } from 'zustand';

export const useStoreSettingsDialog = create(() => ({ isOpen: false }));

export function showStoreSettings(): void {
  useStoreSettingsDialog.setState({ isOpen: true });
}
