// Preloaded into a measured process: its last line on standard error is the peak memory, in kilobytes.
process.on('exit', () => require('node:fs').writeSync(2, `\n${process.resourceUsage().maxRSS}`));
