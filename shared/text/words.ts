export function formatNumber(value: number): string {
  // Intl would load locale data, which costs more than the rest of a small preview.
  return String(value).replace(/\B(?=(\d{3})+$)/g, ',');
}

/** "1 subnet", "1,200 subnets". */
export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${formatNumber(amount)} ${amount === 1 ? noun : plural}`;
}

/** "a", "a and b", "a, b, c and 4 more". */
export function listInWords(items: readonly string[], most = 3): string {
  const shown =
    items.length > most + 1 ? [...items.slice(0, most), `${formatNumber(items.length - most)} more`] : items;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : (shown[0] ?? '');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
