import type { Preferences } from '../../shared/api/session';
import { attempt, call } from './backend';
import { useApp } from './store';

export function applyPreferences(preferences: Preferences): void {
  useApp.setState({ preferences });
  document.documentElement.dataset.theme = preferences.theme;
}

export function changePreferences(change: Partial<Preferences>): void {
  const preferences = { ...useApp.getState().preferences, ...change };
  applyPreferences(preferences);
  void attempt('Your settings were not saved', () => call('setPreferences', preferences));
}
