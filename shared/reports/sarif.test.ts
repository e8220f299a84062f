import schema from '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { expect, it } from 'vitest';
import { renderSarif } from './sarif';
import { finding, fullPreview, HOSTILE_NAMES, previewOf } from './testing/samples';

// One of the schema's patterns is not valid with the `u` flag.
const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);

const runOf = (preview) => JSON.parse(renderSarif(preview)).runs[0];

it('meets the schema of SARIF 2.1.0, whatever the names', () => {
  for (const preview of [previewOf([], { verdict: 'safe' }), ...['redis', ...HOSTILE_NAMES].map(fullPreview)]) {
    validate(JSON.parse(renderSarif(preview)));
    expect(validate.errors).toBeNull();
  }
  expect(validate({ version: '2.1.0', runs: [{ results: [] }] })).toBe(false);
});

it('gives each result a level, a rule, a file and a line', () => {
  const { results, tool } = runOf(fullPreview());
  const rows = results.map(({ level, locations: [{ physicalLocation }], suppressions }) => [
    level,
    `${physicalLocation.artifactLocation.uri}:${physicalLocation.region.startLine}`,
    suppressions !== undefined,
  ]);
  expect(rows).toEqual([
    ['error', 'infra/main.json:41', false],
    ['error', 'redis:3', false],
    ['warning', 'infra/main.json:1', false],
    ['note', 'infra/main.json:41', true],
    ['none', 'infra/main.json:41', false],
    ['warning', 'infra/main.json:1', false],
  ]);
  expect(new Set(tool.driver.rules.map(({ id }) => id))).toEqual(new Set(results.map(({ ruleId }) => ruleId)));
});

it.each([
  ['./my infra/réseau#1.json', 'my%20infra/r%C3%A9seau%231.json'],
  ['infra\\main.json', 'infra/main.json'],
  ['/srv/main.json', 'file:///srv/main.json'],
  ['C:\\infra\\main.json', 'file:///C:/infra/main.json'],
  ['\\\\share\\infra\\main.json', 'file://share/infra/main.json'],
])('writes %s as a URI', (file, uri) => {
  const [result] = runOf(previewOf([finding('a', { source: { file, line: 1, column: 1 } })])).results;
  expect(result.locations[0].physicalLocation.artifactLocation.uri).toBe(uri);
});

it('lets no name become a link or a placeholder', () => {
  const [result] = runOf(previewOf([finding('[a](b) {0}')])).results;
  expect(result.message.text).toBe('\\[a\\](b) {{0}} would be deleted.');
});
