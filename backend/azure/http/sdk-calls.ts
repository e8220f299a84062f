import type { ComputeManagementClient } from '@azure/arm-compute';
import type { ContainerServiceClient } from '@azure/arm-containerservice';
import type { NetworkManagementClient } from '@azure/arm-network';
import type { ResourceManagementClient } from '@azure/arm-resources';
import type { SubscriptionClient } from '@azure/arm-resources-subscriptions';
import { createHttpHeaders, type PipelineRequest, type PipelineResponse } from '@azure/core-rest-pipeline';
import type { TokenCredential } from '@azure/identity';
import { at, objectsAt, textAt, type ValueObject } from '../../../shared/model/value';
import type { ArmChannel } from './arm-channel';
import { ReadFailure } from './read-failure';

function nextLinkOf(page: ValueObject): string | undefined {
  const link = textAt(page, 'nextLink') || undefined;
  if (link && !URL.canParse(link)) throw new ReadFailure('The link to the next page is not an address.', 200);
  return link;
}

function checkIsNew(link: string, visited: Set<string>): void {
  if (visited.has(link)) throw new ReadFailure("The list's pages go round in a circle.", 200);
  visited.add(link);
}

/**
 * The SDK clients for one call. They build the requests and follow the pages, but their models drop unknown
 * properties and invent defaults, so each body is kept as it came and they are given only its next link.
 */
export class Sdk {
  private readonly visited = new Set<string>();
  private readonly credential: TokenCredential;
  private readonly options;

  constructor(
    private readonly channel: ArmChannel,
    private readonly subscription: string,
    private readonly keep: (body: ValueObject) => void,
  ) {
    this.credential = { getToken: () => channel.arm.tokens.get() };
    this.options = {
      endpoint: channel.arm.origin,
      httpClient: { sendRequest: (request: PipelineRequest) => this.send(request) },
    };
  }

  async network(): Promise<NetworkManagementClient> {
    const sdk = await import('@azure/arm-network');
    return new sdk.NetworkManagementClient(this.credential, this.subscription, this.options);
  }

  async compute(): Promise<ComputeManagementClient> {
    const sdk = await import('@azure/arm-compute');
    return new sdk.ComputeManagementClient(this.credential, this.subscription, this.options);
  }

  async containers(): Promise<ContainerServiceClient> {
    const sdk = await import('@azure/arm-containerservice');
    return new sdk.ContainerServiceClient(this.credential, this.subscription, this.options);
  }

  async resources(): Promise<ResourceManagementClient> {
    const sdk = await import('@azure/arm-resources');
    return new sdk.ResourceManagementClient(this.credential, this.subscription, this.options);
  }

  async directory(): Promise<SubscriptionClient> {
    const sdk = await import('@azure/arm-resources-subscriptions');
    return new sdk.SubscriptionClient(this.credential, this.options);
  }

  private async send(request: PipelineRequest): Promise<PipelineResponse> {
    checkIsNew(request.url, this.visited);
    const body = await this.channel.send(request);
    this.keep(body);
    const bodyAsText = JSON.stringify({ value: [], nextLink: nextLinkOf(body) });
    return { request, status: 200, headers: createHttpHeaders({ 'content-type': 'application/json' }), bodyAsText };
  }
}

export type ListCall = (sdk: Sdk) => Promise<AsyncIterable<unknown>>;

/** What a list gave before it ended or failed. */
export interface Listing {
  readonly items: readonly ValueObject[];
  readonly failure?: ReadFailure;
}

export function asFailure(error: unknown): ReadFailure {
  if (error instanceof ReadFailure) return error;
  throw error;
}

async function collect(readPages: (keep: (page: ValueObject) => void) => Promise<void>): Promise<Listing> {
  const pages: ValueObject[][] = [];
  const failure = await readPages((page) => {
    if (!Array.isArray(at(page, 'value'))) throw new ReadFailure('The reply was not a list.');
    pages.push(objectsAt(page, 'value'));
  }).then(() => undefined, asFailure);
  return { items: pages.flat(), failure };
}

export function listRaw(channel: ArmChannel, subscription: string, call: ListCall): Promise<Listing> {
  return collect(async (keep) => {
    const list = await call(new Sdk(channel, subscription, keep));
    // The pages hold no items for the SDK, so its first step runs through them all.
    await list[Symbol.asyncIterator]().next();
  });
}

/** A list that none of the SDKs has a method for. */
export function listByPath(channel: ArmChannel, scope: string, type: string, apiVersion: string): Promise<Listing> {
  return collect(async (keep) => {
    const visited = new Set<string>();
    let link: string | undefined = `${encodeURI(scope)}/providers/${type}?api-version=${apiVersion}`;
    while (link) {
      checkIsNew(link, visited);
      const page: ValueObject = await channel.get(link);
      keep(page);
      link = nextLinkOf(page);
    }
  });
}

export async function getRaw(
  channel: ArmChannel,
  subscription: string,
  call: (sdk: Sdk) => Promise<unknown>,
): Promise<ValueObject | ReadFailure> {
  let kept: ValueObject = {};
  const sdk = new Sdk(channel, subscription, (body) => {
    kept = body;
  });
  return call(sdk).then(() => kept, asFailure);
}
