import { isObject, listAt, type Value } from '../../model/value';
import { addBlocks, addToList, type Edit, removal, setAttribute } from '../hcl/edit';
import { elementsNamed, elementsOf } from '../hcl/elements';
import { blockText, valueText } from '../hcl/print';
import { attributeOf, type Body } from '../hcl/syntax';
import type { WorkedPlan } from '../operations';
import type { Translated } from '../operations/translate';
import { isEmpty } from '../providers/mapping';
import { CannotMend, type Draft, placeOf } from './draft';
import { both, elementCondition, instanceCondition } from './instances';
import type { Restoration } from './restorations';

/** The edit in words, for where it has to be made by hand. */
function adviceFor({ field, within, action, value }: Restoration): string {
  const code = field.isBlock
    ? listAt(value)
        .filter(isObject)
        .map((item) => blockText(field.attribute, item))
        .join(' ')
    : `${valueText(value)} ${action === 'add' ? 'to' : 'as'} ${field.attribute}`;
  const place = within ? `the ${within.list.attribute} named ${within.name}` : 'the resource';
  return `add ${code.replace(/\s+/g, ' ')} in ${place}.`;
}

/** An object in a list attribute has to name every attribute, as its neighbours do. */
function completed(item: Value, body: Body, list: string): Value {
  if (!isObject(item)) return item;
  const names = elementsOf(body, list)[0]?.body.attributes.map(({ name }) => name) ?? [];
  const entries = [...new Set([...names, ...Object.keys(item)])].map((name) => [
    name,
    isEmpty(item[name]) ? null : item[name],
  ]);
  return Object.fromEntries(entries);
}

function editsIn(source: string, body: Body, restoration: Restoration, condition: string | undefined): Edit[] {
  const { field, action, value, wasEmpty } = restoration;
  if (action === 'set') return setAttribute(source, body, field.attribute, valueText(value), condition);
  const attribute = attributeOf(body, field.attribute);
  const isClearing = attribute?.value.kind === 'tuple' && attribute.value.items.length === 0 && !condition;
  const fitsBlocks = !attribute || (isClearing && source.slice(body.start, body.end).includes('\n'));
  if (field.isBlock && !body.isObject && fitsBlocks) {
    const blocks = listAt(value)
      .filter(isObject)
      .map((item) => blockText(field.attribute, item, condition));
    return [...(attribute ? [removal(source, attribute)] : []), ...addBlocks(source, body, blocks)];
  }
  const items = listAt(value).map((item) => valueText(completed(item, body, field.attribute)));
  return addToList(source, body, field.attribute, { items, condition, wasEmpty });
}

/** Writes a live value into the resource's block, for this instance and this inline child alone. */
export function declare(restoration: Restoration, resource: Translated, draft: Draft, worked: WorkedPlan): void {
  const advice = adviceFor(restoration);
  const declared = draft.declarationOf(resource.planned.address, advice);
  const { file, block } = declared;
  const condition = instanceCondition(resource, block.body, draft.configuration, worked);
  const { within } = restoration;
  if (!within) {
    draft.edit(file, editsIn(file.text, block.body, restoration, condition));
    return;
  }
  const elements = elementsNamed(block.body, within.list.attribute, within.name);
  if (elements.length === 0) {
    throw new CannotMend(
      `The block at ${placeOf(declared)} takes its ${within.list.attribute} list from elsewhere. Where that is made, ${advice}`,
    );
  }
  draft.edit(
    file,
    elements.flatMap((element) =>
      editsIn(file.text, element.body, restoration, both(condition, elementCondition(element, within.name))),
    ),
  );
}
