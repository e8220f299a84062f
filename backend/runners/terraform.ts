export async function showPlan(_path: string, _configFolder: string | undefined): Promise<string> {
  throw new Error('Not built yet.');
}

export async function hclGrammar(): Promise<Uint8Array> {
  throw new Error('Not built yet.');
}
