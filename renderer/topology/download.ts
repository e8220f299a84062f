/** Hands a file to the browser, or to Electron, which asks where to save it. */
export function download(name: string, content: Blob): void {
  const url = URL.createObjectURL(content);
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
  // The download reads the URL only after this task has ended.
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
