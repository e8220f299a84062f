import { protocol } from 'electron';
import { readAppFiles, SECURITY_HEADERS } from '../backend/api/app-files';
import { INSTALLED } from '../backend/api/installed';

const SCHEME = 'app';
const HOST = 'subnetkeeper';

export const APP_ORIGIN = `${SCHEME}://${HOST}`;

/** Gives the page a real origin, as `file://` would not. It has to run before the app is ready. */
export function registerAppScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, supportFetchAPI: true } },
  ]);
}

export async function serveAppFiles(): Promise<void> {
  const files = await readAppFiles(INSTALLED.renderer);
  protocol.handle(SCHEME, (request) => {
    const { host, pathname } = new URL(request.url);
    const file = host === HOST ? files.get(pathname) : undefined;
    if (!file) return new Response(null, { status: 404, headers: SECURITY_HEADERS });
    return new Response(file.bytes, { headers: { ...SECURITY_HEADERS, 'content-type': file.type } });
  });
}
