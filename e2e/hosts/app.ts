import type { Locator, Page } from '@playwright/test';

export interface LaunchOptions {
  /** Named on the command line. */
  readonly files?: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
}

/** The running product, under either host. */
export interface App {
  readonly page: Page;
  /** Clicks `trigger`, and chooses these files in the dialog that it opens. */
  openFiles(trigger: Locator, paths: readonly string[]): Promise<void>;
  /** Clicks `trigger`, saves under the name on offer into `folder`, and returns the saved file's path. */
  saveFile(trigger: Locator, folder: string): Promise<string>;
  /** The next address that the backend wants opened in the user's browser. Call it before the click. */
  nextOpenedUrl(): Promise<string>;
  close(): Promise<void>;
}
